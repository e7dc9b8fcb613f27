import { ABSENT, type Actor } from '../../history/change';
import { linksBrokenByRemovals } from '../../history/sets/broken-links';
import { isReviewed, type ChangeSet } from '../../history/sets/change-sets';
import { effectKey } from '../../history/sets/effects';
import type { History } from '../../history/store/history';
import { openHistory } from '../../history/store/open-history';
import { applyReverts } from '../../history/undo/apply-reverts';
import type { Revert } from '../../history/undo/plan-revert';
import type { Context } from '../../vault/context';
import { planRepair } from '../changes/repair-links';

/** Makes the links that were written by a set or after it follow the files that its undo has moved back. */
export async function followMovesBack(
  context: Context,
  set: ChangeSet,
  actor: Actor,
  done: readonly Revert[],
): Promise<readonly Revert[]> {
  const moves = done.flatMap(({ path, to }) => (path === to ? [] : { from: path, path: to }));
  if (moves.length === 0) return [];
  const history = await openHistory(context);
  const since = set.changes[0]?.seenAt ?? 0;
  // A note that is as it was before the set stays so, even if a link in it led nowhere then.
  const wasEditedSince = (path: string) => {
    const first = history.changesTo(path).find(({ seenAt }) => seenAt >= since);
    return first !== undefined && first.before !== history.hashAt(path);
  };
  const { byRemoved } = await linksBrokenByRemovals(context, history, moves);
  const links = moves.flatMap(({ from, path }) =>
    (byRemoved.get(from) ?? []).flatMap((link) =>
      wasEditedSince(link.source) ? { ...link, movedTo: path } : [],
    ),
  );
  const { edits } = await planRepair(context, history, links);
  return edits.length === 0 ? [] : (await applyReverts(context, history, actor, edits)).done;
}

/** A text that comes back may link to a file which the set has moved or deleted too. Such links are added to the set's. */
export async function noteLinksThatCameBack(
  context: Context,
  history: History,
  set: ChangeSet,
  done: readonly Revert[],
): Promise<void> {
  const undone = new Set(done.map(({ listed }) => listed));
  const removals = set.files
    .filter((file) => !undone.has(file.path) && ['moved', 'deleted'].includes(file.kind) && !isReviewed(file))
    .flatMap(({ steps }) => steps.filter(({ from, after }) => from !== undefined || after === ABSENT));
  if (removals.length === 0 || done.length === 0) return;
  const written = done.map(({ to }) => to);
  const { byRemoved } = await linksBrokenByRemovals(context, history, removals, written);
  for (const step of removals) {
    const effect = history.effects.get(effectKey(step));
    const others = effect?.links?.filter(({ source }) => !written.includes(source)) ?? [];
    const back =
      byRemoved.get(step.from ?? step.path)?.filter(({ source }) => written.includes(source)) ?? [];
    if (effect && back.length > 0)
      history.record({ effects: [[effectKey(step), { ...effect, links: [...others, ...back] }]] });
  }
}
