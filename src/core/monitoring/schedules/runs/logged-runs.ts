import type { Phrase } from '../../../../locales/catalogue';
import { phraseOf } from '../../../base/errors';
import { addTo } from '../../../base/groups';
import { memoizeWeakly } from '../../../base/lazy';
import { nameOf } from '../../../base/paths';
import { entryLinesOf, parseEntryLine } from '../../../base/text/entry-line';
import { readInertCode } from '../../../base/text/inert';
import { timestampIn } from '../../../base/time';
import { DAY, HOUR } from '../../../base/time-units';
import { isInSystemFolder } from '../../../vault/config/system-folders';
import type { Context } from '../../../vault/context';
import { isOwnFile } from '../../../vault/own-note';
import { writeLogLines } from '../../../writes/log/append-log';
import { formatLogEntry, type LogEntry } from '../../../writes/log/log-entry';
import { listLogNotes } from '../../../writes/log/read-log';
import { isAhead } from './dated-runs';
import { runFields, toRun, type Run, type RunVersion } from './run';

/** The day in a note's name has ended in every time zone this long after it began in UTC. */
const LONGEST_DAY = 36 * HOUR;
const SCHEDULE_FIELD = ' · schedule `';
const OUTCOME_FIELD = ' · outcome `';
const LINE_TIME = /^[-*+] +(\S+)/;

export interface UnreadableNote {
  readonly path: string;
  readonly cause: Phrase;
}

/** A note of the log, or a folder of it that could not be opened. */
export interface LogNote {
  readonly path: string;
  /** No run in it began after this time, since a run is never filed under a day before its start. */
  readonly end: number;
  readonly isLocked?: boolean;
}

/** What one note of the log says about one schedule. */
interface Findings {
  /** The newest first. */
  readonly versions: RunVersion[];
  /** The actions of its other lines, such as `schedule.add`. */
  readonly actions: string[];
  unreadable?: UnreadableNote;
}

interface NoteLines {
  readonly bySchedule: ReadonlyMap<string, string[]>;
  readonly cause?: Phrase;
}

interface Cache {
  notes?: Promise<LogNote[]>;
  readonly lines: Map<string, Promise<NoteLines>>;
}

/** All schedules share one reading of the log. A context lasts for one operation or one refresh. */
const cacheOf = memoizeWeakly<Context, Cache>(() => ({ lines: new Map() }));

/** Lists the notes that may hold runs, the newest first. */
export function logNotesOf(context: Context): Promise<LogNote[]> {
  return (cacheOf(context).notes ??= listLogNotes(context).then(({ notes, locked }) =>
    [
      ...notes.map(({ path, day }) => ({ path, end: Date.parse(day) + LONGEST_DAY })),
      // A folder that is not named after a month may hold any day.
      ...locked.map(({ path }) => {
        const end = Date.parse(`${nameOf(path)}-01T00:00Z`) + 30 * DAY + LONGEST_DAY;
        return { path, end: end || Infinity, isLocked: true };
      }),
    ].sort((a, b) => (a.end === b.end ? 0 : b.end - a.end)),
  ));
}

/** Reads a schedule's lines in one note, as far back as is needed to know the newest `count` runs there. */
export async function findInNote(
  context: Context,
  note: LogNote,
  scheduleId: string,
  count: number,
): Promise<Findings> {
  const { lines } = cacheOf(context);
  const reading = lines.get(note.path) ?? readNote(context, note);
  lines.set(note.path, reading);
  const { bySchedule, cause } = await reading;
  const found: Findings = { versions: [], actions: [], unreadable: cause && { path: note.path, cause } };
  const newestFirst = (bySchedule.get(scheduleId) ?? [])
    .map((text) => ({ text, at: Date.parse(LINE_TIME.exec(text)?.[1] ?? '') || 0 }))
    .sort((a, b) => a.at - b.at)
    .reverse();

  const now = context.clock.now().getTime();
  const ids = new Set<string>();
  let oldestStart = Infinity;
  for (const { text, at } of newestFirst) {
    if (ids.size >= count && at < oldestStart) break;
    const line = parseEntryLine(text);
    const run = line && toRun(line);
    if (!line && text.includes(OUTCOME_FIELD))
      found.unreadable ??= { path: note.path, cause: (t) => t.schedules.brokenRun(note.path) };
    if (!run) found.actions.push(line?.action ?? '');
    else {
      found.versions.push({ run, at });
      if (isAhead(run.startedAt, now)) continue;
      if (ids.size < count) oldestStart = Math.min(oldestStart, run.startedAt);
      ids.add(run.id);
    }
  }
  return found;
}

/** Sorts a note's lines by the schedule that they name, without parsing them. Most notes name none. */
async function readNote({ files, control }: Context, { path, isLocked }: LogNote): Promise<NoteLines> {
  const bySchedule = new Map<string, string[]>();
  let text: string;
  if (isLocked) return { bySchedule, cause: (t) => t.files.folderUnreadable(path) };
  try {
    text = (await files.read(path)) ?? '';
  } catch (error) {
    // In a shared folder, a file of the person's that cannot be read hides no run.
    return { bySchedule, cause: isInSystemFolder(control.folders, path) ? phraseOf(error) : undefined };
  }
  if (!text.includes(SCHEDULE_FIELD) || !isOwnFile(control.folders, path, text)) return { bySchedule };
  for (const line of entryLinesOf(text)) {
    const field = line.indexOf(SCHEDULE_FIELD);
    if (field < 0) continue;
    const start = field + SCHEDULE_FIELD.length;
    const id = readInertCode(line.slice(start, line.indexOf('`', start)));
    addTo(bySchedule, id, line);
  }
  return { bySchedule };
}

/** Formats a log entry that also holds the whole of a run. */
export function runLine({ control }: Context, entry: LogEntry, run: Run): string {
  const timestampOf = (time: number) => timestampIn(new Date(time), control.policy.timezone);
  return formatLogEntry({ ...entry, run: run.id }, runFields(run, entry.agent, timestampOf));
}

/** Adds lines to this device's note for a day and an agent, so that the next reading sees them. */
export async function writeRunLines(
  context: Context,
  place: Pick<LogEntry, 'at' | 'agent'>,
  lines: readonly string[],
): Promise<void> {
  const path = await writeLogLines(context, place, lines);
  const cache = cacheOf(context);
  cache.notes = undefined;
  cache.lines.delete(path);
}
