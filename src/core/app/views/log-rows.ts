import { PERSON } from '../../base/caller';
import { memoizeWeakly } from '../../base/lazy';
import { localDayAndTime } from '../../base/time';
import type { ChangeSet } from '../../history/sets/change-sets';
import type { LogEntry } from '../../writes/log/log-entry';
import { hasReverse, WHOLE_SET } from '../../writes/log/undo-state';

/** An entry, or the writes of one piece of work on one day. */
export interface LogRow {
  /** The id of its oldest entry, which stays while the work goes on. */
  readonly key: string;
  /** Newest first. */
  readonly entries: readonly [LogEntry, ...LogEntry[]];
  /** Absent if the set has expired, or this device has not seen it. */
  readonly set?: ChangeSet;
  /** Whether these are all of the set's changes, so that its counts are theirs. */
  readonly isWholeSet: boolean;
}

/** The change set of each log entry that has one. */
export const setsByEntry = memoizeWeakly((sets: readonly ChangeSet[]) => {
  const found = new Map<string, ChangeSet>();
  for (const set of sets) for (const { actor } of set.changes) if (actor?.entry) found.set(actor.entry, set);
  return found;
});

function isWrite(entry: LogEntry): boolean {
  return hasReverse(entry) || (!entry.source && ['edit', 'note.relink', 'setup'].includes(entry.action));
}

/** What the log itself says of the work that a write belongs to. */
function workOf({ action, agent, session, job, run, proposal, group }: LogEntry): string | undefined {
  const work = action === 'setup' ? action : (proposal ?? job ?? run ?? session ?? group);
  return work && `${agent} ${action === 'undo'} ${work}`;
}

/** Gathers entries, which are newest first, into rows. Each row stands where its newest entry would. */
export function logRows(entries: readonly LogEntry[], sets: readonly ChangeSet[]): LogRow[] {
  const known = setsByEntry(sets);
  // The person's fixes share a set with their typing, which is no work that the log tells of.
  const setOf = ({ id, agent, undoes, proposal, mode }: LogEntry) =>
    agent !== PERSON || undoes || proposal || mode === WHOLE_SET ? known.get(id) : undefined;
  // A write that the history has not seen yet joins the set of the same work.
  const setsOfWork = new Map(
    entries.flatMap((entry) => {
      const [work, set] = [workOf(entry), setOf(entry)];
      return work && set ? [[work, set] as const] : [];
    }),
  );

  const groups = new Map<string, { entries: [LogEntry, ...LogEntry[]]; set?: ChangeSet }>();
  for (const entry of entries) {
    const work = isWrite(entry) ? workOf(entry) : undefined;
    const set = isWrite(entry) ? (setOf(entry) ?? setsOfWork.get(work ?? '')) : undefined;
    const together = set?.id ?? work;
    const key = together ? `${localDayAndTime(entry.at).day} ${together}` : entry.id;
    if (!groups.get(key)?.entries.push(entry)) groups.set(key, { entries: [entry], set });
  }
  return [...groups.values()].map(({ entries: together, set }) => {
    const ids = new Set<string | undefined>(together.map(({ id }) => id));
    const isWholeSet = set?.changes.every(({ actor }) => ids.has(actor?.entry)) ?? false;
    return { key: together.at(-1)?.id ?? '', entries: together, set, isWholeSet };
  });
}
