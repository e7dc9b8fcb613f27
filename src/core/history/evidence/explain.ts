import { PERSON } from '../../base/caller';
import { addTo } from '../../base/groups';
import { DAY } from '../../base/time-units';
import { shortHash } from '../../writes/log/receipts';
import { isCertain, isPersonsWill } from '../actor-of';
import { ABSENT, ANY, type Actor, type Change, type Evidence } from '../change';
import type { History } from '../store/history';
import { changesBefore, isSameVersion, versionsSeen } from './versions-seen';

/** Says who made a change. `edits` are all that is known about its path, the newest first. */
export function explain(history: History, change: Change, edits: readonly Evidence[]): Actor | undefined {
  if (edits.length === 0) return undefined;
  const { startedAt = 0 } = history.settings;
  const earlier = changesBefore(history, change);
  const usable = usableEvidence(history, change, edits, earlier.at(-1)?.at ?? startedAt);
  // What made a version once does not explain a return to it.
  const leftAt = earlier.filter(({ before }) => before === change.after).at(-1)?.at ?? -Infinity;

  // A guess also covers what the person typed, or another agent wrote, while a command ran.
  const sure = stepsBack(
    change,
    usable.filter(({ actor }) => isCertain(actor)),
    leftAt,
  );
  const { steps, isWhole } = sure.isWhole ? sure : stepsBack(change, usable, leftAt);
  if (isWhole) return jointActor(steps);
  // The person wanted this very version. What led up to it is judged by the device on which they decided that.
  const willed = steps.findIndex(({ actor, at }) => isPersonsWill(actor) && at > leftAt && at >= startedAt);
  if (willed >= 0) return jointActor(steps.slice(0, willed + 1));
  return mergedBranch(change, earlier, usable);
}

/** Follows the edits back from a change's result, and says whether they reach the version that it replaced. */
function stepsBack(change: Change, edits: readonly Evidence[], leftAt: number) {
  const steps: Evidence[] = [];
  for (let hash = change.after; ;) {
    const step = edits.find((each) => isSameVersion(each.after, hash) && !steps.includes(each));
    // That a file arrived says nothing about a later edit of it.
    if (!step || (step.after === ANY && step.before === ABSENT && change.before !== ABSENT))
      return { steps, isWhole: false };
    steps.push(step);
    hash = step.before;
    if (hash === ANY ? step.at > leftAt : isSameVersion(hash, change.before)) return { steps, isWhole: true };
  }
}

function usableEvidence(history: History, change: Change, edits: readonly Evidence[], since: number) {
  const spent = new Map<string, string[]>();
  for (const { actor, after } of history.changesTo(change.path).filter((each) => each !== change))
    if (actor?.entry) addTo(spent, actor.entry, after);
  return edits.filter(({ before, after, at, until = Infinity, actor }, index) => {
    if (change.seenAt > until) return false;
    // This replica announces an undo before making it. That may well repeat a change from before.
    if (actor.basis === 'undo' && until !== Infinity && change.seenAt < at) return false;
    if (actor.entry && spent.get(actor.entry)?.some((hash) => isSameVersion(hash, after))) return false;
    // Evidence without a hash can only be about what came last.
    const hasHash = [before, after].some((hash) => hash !== ANY && hash !== ABSENT);
    return hasHash || (index === 0 && at >= since);
  });
}

/** A device that saw only the end of several edits names the last agent among them. */
function jointActor(steps: readonly Evidence[]): Actor | undefined {
  const actors = steps.map(({ actor }) => actor);
  const actor =
    actors.find((each) => !isCertain(each)) ?? actors.find(({ by }) => by !== PERSON) ?? actors[0];
  if (!actor || actors.every(({ entry }) => entry === actor.entry)) return actor;
  return { ...actor, isMixed: true, isPartlyPersons: actors.some(isPersonsWill) || undefined };
}

/**
 * Two devices edited one version, and a sync service merged the two or chose one. The result has no evidence of its own,
 * so the first change after such a branch is taken for it.
 */
function mergedBranch(
  change: Change,
  earlier: readonly Change[],
  edits: readonly Evidence[],
): Actor | undefined {
  if (change.before === ABSENT || change.after === ABSENT) return undefined;
  const arrived = versionsLeadingTo(versionsSeen(earlier), edits);
  const isWhollyKnown = ({ actor, before, after }: Change) =>
    (isCertain(actor) && !actor.entry) ||
    versionsLeadingTo(new Set([shortHash(after)]), edits).has(shortHash(before));
  const branchesFrom = (step: Evidence, sibling: Change) =>
    isSameVersion(sibling.before, step.before) &&
    change.seenAt - Math.max(sibling.at, step.at) < DAY &&
    // A change with a gap in its evidence may have been made on top of an earlier edit, and not beside it.
    (step.at > sibling.at || isWhollyKnown(sibling));
  const branch = edits.find(
    (step) =>
      step.before !== ANY &&
      step.after !== ANY &&
      isCertain(step.actor) &&
      !arrived.has(shortHash(step.after)) &&
      earlier.some((sibling) => branchesFrom(step, sibling)) &&
      !earlier.some(({ actor }) => actor?.entry === step.actor.entry),
  );
  return branch && { ...branch.actor, isMixed: true };
}

/** Adds to some versions all those from which the edits lead to one of them. */
function versionsLeadingTo(versions: Set<string>, edits: readonly Evidence[]): Set<string> {
  for (const hash of versions)
    for (const { before, after } of edits) if (shortHash(after) === hash) versions.add(shortHash(before));
  return versions;
}
