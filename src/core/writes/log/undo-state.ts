import { DAY } from '../../base/time-units';
import type { LogEntry } from './log-entry';

export const UNDO_DAYS = 30;

/** The `mode` of an entry that took back a change set or restored a version. Its receipt has the hashes. */
export const WHOLE_SET = 'set';

const JOURNALED = ['write', 'undo', 'note.move', 'note.archive', 'note.restore'];

export function hasReverse({ action, source }: LogEntry): boolean {
  return JOURNALED.includes(action) && !source;
}

/** Whether an entry that has a reverse is that of a move. Its paths are then the old and the new one. */
export function isMove({ before, after, mode, paths }: LogEntry): boolean {
  return !before && !after && mode !== WHOLE_SET && paths.length > 1;
}

export function isRecent({ at }: LogEntry, now: Date): boolean {
  return now.getTime() - Date.parse(at) <= UNDO_DAYS * DAY;
}

/** The ids of the entries that are currently undone. Undoing an undo restores its write. `entries` are newest first. */
export function undoneIn(entries: readonly LogEntry[]): Set<string> {
  const undone = new Set<string>();
  for (const { id, undoes, reverts = [] } of entries)
    if (undoes && !undone.has(id)) for (const each of [undoes, ...reverts]) undone.add(each);
  return undone;
}

/**
 * The chosen entries together with the rest of their groups. A group that was undone and redone has several entries for
 * one note, of which only the newest in the same direction is taken. `writes` are newest first, and so is the result.
 */
export function withTheirGroups(chosen: readonly LogEntry[], writes: readonly LogEntry[]): LogEntry[] {
  const byId = new Map(writes.map((entry) => [entry.id, entry]));
  const takesBack = (entry: LogEntry) => {
    const chain = new Set<LogEntry>();
    for (let at = byId.get(entry.id); at?.undoes && !chain.has(at); at = byId.get(at.undoes)) chain.add(at);
    return chain.size % 2 === 1;
  };
  const directedGroup = (entry: LogEntry) => entry.group && `${takesBack(entry)} ${entry.group}`;
  const groups = new Set(chosen.map(directedGroup));
  const taken = new Set<string>();
  return writes.filter((entry) => {
    const group = directedGroup(entry);
    if (!group) return chosen.includes(entry);
    const part = `${group} ${entry.paths[0]}`;
    return groups.has(group) && !taken.has(part) && taken.add(part);
  });
}
