import type { Change } from '../change';
import type { History } from '../store/history';
import { isUnchecked } from './concerns';
import { lastChangeOf, type Step } from './net-files';

/**
 * Of some steps that would raise a concern, finds those that only take an earlier one of them back, as when an agent
 * repairs its mistake with the shell. Nothing that was checked or reviewed may be lost on the way.
 */
export function stepsThatPutBack(history: History, steps: readonly Step[]): Set<Step> {
  const order = new Map(steps.length > 1 ? history.changes.map((change, at) => [change, at]) : []);
  const placeOf = (step: Step) => order.get(lastChangeOf(step)) ?? 0;
  const standing = new Set<Change>();
  const found = new Set<Step>();
  for (const step of [...steps].sort((a, b) => placeOf(a) - placeOf(b))) {
    const lost = uncheckedBefore(history, step);
    const start = lost.findIndex((change) => standing.has(change) && change.before === step.after);
    if (start < 0) for (const change of step.changes) standing.add(change);
    else {
      for (const change of lost.slice(0, start + 1)) standing.delete(change);
      found.add(step);
    }
  }
  return found;
}

/** The unchecked and unreviewed changes to a step's path that came directly before it, the newest first. */
function uncheckedBefore(history: History, { path, changes }: Step): Change[] {
  const all = history.changesTo(path);
  const first = changes.find((change) => change.path === path);
  const earlier = all.slice(0, first ? all.indexOf(first) : 0).reverse();
  const end = earlier.findIndex((change) => change.isReviewed === true || !isUnchecked(change));
  return end < 0 ? earlier : earlier.slice(0, end);
}
