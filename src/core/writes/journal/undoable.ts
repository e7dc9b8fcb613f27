import { DAY } from '../../base/time-units';
import type { LogEntry } from '../log/log-entry';

export const UNDO_DAYS = 30;

const JOURNALED = ['write', 'undo', 'note.archive', 'note.restore'];

export function hasReverse({ action, source }: LogEntry): boolean {
  return JOURNALED.includes(action) && !source;
}

export function isRecent({ at }: LogEntry, now: Date): boolean {
  return now.getTime() - Date.parse(at) <= UNDO_DAYS * DAY;
}

/** The ids of the entries that stand undone. Undoing an undo brings its write back. `entries` are newest first. */
export function undoneIn(entries: readonly LogEntry[]): Set<string> {
  const undone = new Set<string>();
  for (const { id, undoes } of entries) if (undoes && !undone.has(id)) undone.add(undoes);
  return undone;
}
