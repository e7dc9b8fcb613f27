import type { Context } from '../operation';
import { shorten } from '../text/inert';
import { timestampIn } from '../text/time';
import { safeNamePart } from '../vault/file-name';
import { appendToOwnNote } from '../vault/own-note';
import { joinPath } from '../vault/paths';
import { formatLogEntry, type LogEntry } from './log-entry';

export const MAX_SUMMARY_LENGTH = 2000;

export type Happening = Pick<LogEntry, 'action' | 'summary'> &
  Partial<Pick<LogEntry, 'paths' | 'job' | 'handoff' | 'status' | 'before' | 'after'>>;

/** One file per day, agent and device, so that no sync service ever has to merge a log. */
export async function appendLog(context: Context, happening: Happening): Promise<LogEntry> {
  const { control, caller, ids } = context;
  const at = timestampIn(context.clock.now(), control.policy.timezone);
  const device = ids.device();
  const entry: LogEntry = {
    id: ids.next(),
    at,
    agent: caller,
    device,
    paths: [],
    ...happening,
    summary: shorten(happening.summary, MAX_SUMMARY_LENGTH),
  };
  const name = `${at.slice(0, 10)} ${safeNamePart(caller, 40)} ${device}.md`;
  const path = joinPath(control.places.logs, at.slice(0, 7), name);
  await appendToOwnNote(context.files, { path, type: 'log' }, [formatLogEntry(entry)]);
  return entry;
}
