import { MINUTE } from '../../../base/time-units';
import { isFolderPath, type Change } from '../../../history/change';
import type { History } from '../../../history/store/history';
import { ownershipEntryCovers } from '../../../vault/config/rights';
import type { Context } from '../../../vault/context';
import { recentRuns } from '../../audit/run-changes';
import type { Schedule } from '../schedule';
import type { RunWindow } from './run';

/** The history may be saved a little before a snapshot has seen everything, as when Obsidian starts. */
const SNAPSHOT_TIME = 2 * MINUTE;
/** A watcher sees a write this soon. */
const WATCHER_DELAY = 30_000;

export type IsOfRun = (agent: string, run: string | undefined) => boolean;

export interface SeenChange {
  readonly change: Change;
  /** Unset where another run may as well have made it. */
  readonly isSure: boolean;
}

/**
 * Finds the changes that a run may have made without logging them. It goes by when the history saw them, and never by
 * a file's time, which any program can set.
 */
export async function seenDuring(
  context: Context,
  history: History,
  schedule: Schedule,
  window: RunWindow,
  isOfRun: IsOfRun,
): Promise<SeenChange[]> {
  const { id, from, to, next = Infinity, previous = 0 } = window;
  const isInTime = ({ seenAt }: Change) => seenAt <= to + (window.by ? 0 : WATCHER_DELAY);
  const unseenAt = ({ seenAt }: Change) =>
    history.times.reduce((last, time) => (time < seenAt - SNAPSHOT_TIME && time > last ? time : last), 0);
  const changes = history.changes.filter((change) => {
    const { isOwn, path, seenAt, actor } = change;
    if (seenAt <= from || isOwn || isFolderPath(path) || (actor && actor.basis !== 'guess')) return false;
    // A hook saw whose shell was at work. Without one, a change is only put down to the first run that ends.
    if (actor?.entry && !isOfRun(actor.by, actor.run)) return false;
    // An import sees a change only after the run.
    return (
      isInTime(change) || (!window.by && (!actor || isOfRun(actor.by, actor.run)) && unseenAt(change) <= to)
    );
  });
  if (changes.length === 0) return [];

  const others = (await recentRuns(context)).filter(
    ({ schedule: other, run }) =>
      other.id !== schedule.id && run.id !== id && (run.finishedAt ?? run.startedAt + other.timeout) >= from,
  );
  return changes.flatMap((change) => {
    const declares = ({ writes, expects }: Schedule) =>
      [...writes, ...expects].some((target) => ownershipEntryCovers(context, target, change.path));
    const hasRival =
      !change.actor?.entry &&
      others.some(({ schedule: other, run }) => run.startedAt < change.seenAt && declares(other));
    if (hasRival && !declares(schedule)) return [];
    const fitsOtherRun = !isInTime(change) && (change.seenAt > next || unseenAt(change) < previous);
    return { change, isSure: !hasRival && !fitsOtherRun };
  });
}

/** Whether a file changed during a run, and was in the end as it had been. */
export function isAsBefore(
  history: History,
  path: string,
  { from, to }: RunWindow,
  seen: readonly SeenChange[],
) {
  const changes = history
    .changesTo(path)
    .filter(
      (each) => each.seenAt > from && (each.seenAt <= to || seen.some(({ change }) => change === each)),
    );
  return changes.length > 0 && changes[0]?.before === changes.at(-1)?.after;
}
