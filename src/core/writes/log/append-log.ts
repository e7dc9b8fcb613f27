import { safeNamePart } from '../../base/file-names';
import { joinPath } from '../../base/paths';
import { redact } from '../../base/secrets/redact';
import { shorten } from '../../base/text/inert';
import { timestampIn } from '../../base/time';
import type { Context } from '../../vault/context';
import { appendLines, ownNotePath, type SingleNoteStore } from '../../vault/line-store';
import { formatLogEntry, type LogEntry } from './log-entry';

export const MAX_SUMMARY_LENGTH = 2000;

export type LogEntryInput = Omit<LogEntry, 'id' | 'at' | 'agent' | 'device' | 'source' | 'paths'> & {
  readonly paths?: readonly string[];
};

export async function appendLog(context: Context, input: LogEntryInput): Promise<LogEntry> {
  const entry = newLogEntry(context, input);
  await writeLogEntry(context, entry);
  return entry;
}

export function newLogEntry(context: Context, input: LogEntryInput): LogEntry {
  const { control, caller, relayedBy, ids, clock } = context;
  return {
    id: ids.next(),
    at: timestampIn(clock.now(), control.policy.timezone),
    agent: caller,
    relayed: relayedBy,
    device: ids.device(),
    ...input,
    paths: (input.paths ?? []).map(redact),
    summary: shorten(redact(input.summary), MAX_SUMMARY_LENGTH),
  };
}

/** The log has one note for each day, agent and device. */
function logStore({ control, ids }: Context, { at, agent }: Pick<LogEntry, 'at' | 'agent'>): SingleNoteStore {
  return {
    folder: joinPath(control.folders.logs, at.slice(0, 7)),
    type: 'log',
    ownName: `${at.slice(0, 10)} ${safeNamePart(agent, 40)} ${ids.device()}.md`,
  };
}

export function logPath(context: Context, entry: Pick<LogEntry, 'at' | 'agent'>): string {
  return ownNotePath(logStore(context, entry));
}

export async function writeLogEntry(context: Context, entry: LogEntry): Promise<void> {
  await appendLines(context, logStore(context, entry), [formatLogEntry(entry)]);
}
