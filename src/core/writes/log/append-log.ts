import { safeNamePart } from '../../base/file-names';
import { joinPath } from '../../base/paths';
import { redact } from '../../base/secrets/redact';
import { storeWords, type Words } from '../../base/stored-phrase';
import { timestampIn } from '../../base/time';
import type { Context } from '../../vault/context';
import { appendLines, ownNotePath, type LineStore } from '../../vault/line-store';
import { formatLogEntry, type LogEntry } from './log-entry';

export const MAX_SUMMARY_LENGTH = 2000;
/** An entry about many files names only so many. Its receipt, or the list of dismissals, has them all. */
export const PATHS_LOGGED = 20;
/** A sync service sends a whole note for one more line, and Obsidian Sync takes none over 5 MB. */
export const FULL_LOG_NOTE_BYTES = 1_000_000;

export type LogEntryInput = Omit<
  LogEntry,
  'id' | 'at' | 'agent' | 'device' | 'source' | 'paths' | 'summary'
> & {
  readonly summary: Words;
  readonly paths?: readonly string[];
};

export async function appendLog(context: Context, input: LogEntryInput): Promise<LogEntry> {
  const entry = newLogEntry(context, input);
  await writeLogEntry(context, entry);
  return entry;
}

export function newLogEntry(context: Context, input: LogEntryInput): LogEntry {
  const { control, caller, relayedBy, ids, clock } = context;
  const { text, says = input.says } = storeWords(input.summary, MAX_SUMMARY_LENGTH);
  return {
    id: ids.next(),
    at: timestampIn(clock.now(), control.policy.timezone),
    agent: caller,
    relayed: relayedBy,
    device: ids.device(),
    ...input,
    paths: (input.paths ?? []).map(redact),
    summary: text,
    says,
  };
}

type LogPlace = Pick<LogEntry, 'at' | 'agent'>;

/** The log has one note for each day, agent and device, and numbered ones after that is full. */
function logStore({ control, ids }: Context, { at, agent }: LogPlace, part = 1): LineStore {
  const name = [at.slice(0, 10), safeNamePart(agent, 40), ...(part > 1 ? [part] : []), ids.device()];
  return {
    folder: joinPath(control.folders.logs, at.slice(0, 7)),
    type: 'log',
    ownName: `${name.join(' ')}.md`,
  };
}

/** The path of the day's first note. */
export function logPath(context: Context, place: LogPlace): string {
  return ownNotePath(logStore(context, place));
}

export async function writeLogEntry(context: Context, entry: LogEntry): Promise<void> {
  await writeLogLines(context, entry, [formatLogEntry(entry)]);
}

/** Adds lines to this device's note for a day and an agent, and returns its path. */
export async function writeLogLines(
  context: Context,
  place: LogPlace,
  lines: readonly string[],
): Promise<string> {
  for (let part = 1; ; part++) {
    const store = logStore(context, place, part);
    const path = ownNotePath(store);
    if (((await context.files.stat(path))?.size ?? 0) >= FULL_LOG_NOTE_BYTES) continue;
    await appendLines(context, store, lines);
    return path;
  }
}
