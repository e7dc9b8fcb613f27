import { compareText } from '../../../base/paths';
import { redact } from '../../../base/secrets/redact';
import { DAY } from '../../../base/time-units';
import { isPrivate, withholdExcluded } from '../../../vault/config/withhold';
import type { Context } from '../../../vault/context';
import { newLogEntry, type LogEntryInput } from '../../../writes/log/append-log';
import { RUN_RECORD } from '../../../writes/log/hidden-actions';
import type { Schedule } from '../schedule';
import { scrubText } from '../scrub';
import { nextDueOf } from '../timing';
import { isAhead } from './dated-runs';
import { findInNote, logNotesOf, runLine, writeRunLines, type UnreadableNote } from './logged-runs';
import { loadOldRuns } from './old-run-notes';
import { keepLatest, type Run, type RunVersion } from './run';
import { keptOutput } from './run-output';

/** The most paths that are stored for one run. */
const MAX_PATHS = 200;
const RECENT_RUNS = 60;
/** This covers the timeline's week. */
const RECENT_TIME = 8 * DAY;
const RECENT_PERIODS = 3;
/** These entries move a schedule's `since` on, so there may be runs before it. */
const RESTARTS = ['schedule.resume', 'schedule.import'];

export interface RunHistory {
  /** The oldest first. */
  readonly runs: Run[];
  /** The notes that could not be read, whose runs are missing. */
  readonly unreadable: UnreadableNote[];
  /** Set if there were too few runs to fill it, and the log was not searched for any that began before this time. */
  readonly cutAt?: number;
}

/** How far back the log is read, unless enough runs are found first. */
interface Reach {
  /** The time before the last run, or before now if that is earlier, whose runs are wanted. */
  readonly span: number;
  /** The log is read back to this time even if the schedule is younger, since its note may have been made anew. */
  readonly atLeastTo: number;
}

/** Loads the recent runs, the oldest first. Older ones stay in the log. */
export async function loadRuns(context: Context, schedule: Schedule, count?: number): Promise<Run[]> {
  return (await loadRunHistory(context, schedule, count)).runs;
}

/** Loads the last run, however old it is, and those of the eight days or three periods before it. */
export function loadRunHistory(context: Context, schedule: Schedule, count = RECENT_RUNS) {
  const now = context.clock.now().getTime();
  const span = Math.max(RECENT_TIME, periodsOf(schedule, now));
  return readRuns(context, schedule, count, { span, atLeastTo: now - RECENT_TIME });
}

/** Loads `count` runs, however long they took. With `atLeastTo`, it looks that far even before the schedule was made. */
export function loadLongRunHistory(
  context: Context,
  schedule: Schedule,
  count = RECENT_RUNS,
  atLeastTo = context.clock.now().getTime() - RECENT_TIME,
) {
  return readRuns(context, schedule, count, { span: Infinity, atLeastTo });
}

/** Loads the recent history, or the long one if a run that is asked for is not recent. */
export async function loadHistoryWith(context: Context, schedule: Schedule, runId: string | undefined) {
  const recent = await loadRunHistory(context, schedule);
  const isMissing = runId !== undefined && !recent.runs.some(({ id }) => id === runId);
  return isMissing ? loadLongRunHistory(context, schedule) : recent;
}

async function readRuns(
  context: Context,
  schedule: Schedule,
  count: number,
  { span, atLeastTo }: Reach,
): Promise<RunHistory> {
  const now = context.clock.now().getTime();
  const { versions, unreadable } = await loadOldRuns(context, schedule.id, count);
  const latest = new Map<string, RunVersion>();
  keepLatest(latest, versions);
  let runs = newestOf(latest, count, now);
  /** No note that ends before this time says anything of the schedule. */
  let beginning = schedule.since ?? -Infinity;
  let isAdded = false;

  const notes = await logNotesOf(context);
  for (const [at, note] of notes.entries()) {
    const past = runs.filter(({ startedAt }) => !isAhead(startedAt, now));
    const oldest = past.length >= count ? past[0] : undefined;
    const cutAt = Math.min(now, lastRunOf(schedule, past)?.startedAt ?? -Infinity) - span;
    if (oldest && note.end < oldest.startedAt && oldest.startedAt >= cutAt) break;
    if (note.end < Math.min(beginning, atLeastTo)) return { runs, unreadable, cutAt: note.end };
    // An older run may have been filed late, and the runs between it and the cut would look missed.
    if (note.end < cutAt) return { runs: runs.filter((run) => run.startedAt >= cutAt), unreadable, cutAt };

    await context.progress?.('log', at + 1, notes.length);
    const found = await findInNote(context, note, schedule.id, count);
    if (found.unreadable && note.end >= beginning) unreadable.push(found.unreadable);
    // A writer in another time zone files the same moment under the day before.
    if (found.actions.includes('schedule.add')) [isAdded, beginning] = [true, note.end - DAY];
    else if (!isAdded && found.actions.some((action) => RESTARTS.includes(action))) beginning = -Infinity;
    if (found.versions.length === 0) continue;
    keepLatest(latest, found.versions);
    runs = newestOf(latest, count, now);
  }
  return { runs, unreadable };
}

/** Where a scheduler keeps traces, only an imported run shows how far the import has got. */
function lastRunOf({ origin }: Schedule, runs: readonly Run[]): Run | undefined {
  return runs.filter(({ trace }) => !origin || origin.traceless || trace).pop();
}

function periodsOf({ timing }: Schedule, now: number): number {
  const nextDue = nextDueOf(timing);
  const first = nextDue(now) ?? now;
  let last = first;
  for (let period = 0; period < RECENT_PERIODS; period++) last = nextDue(last) ?? last;
  return last - first;
}

/** Runs that are dated in the future come on top of the count, so that they crowd out no real one. */
function newestOf(latest: ReadonlyMap<string, RunVersion>, count: number, now: number): Run[] {
  // A device that saw an imported run begin has another id for it than one that saw only its end.
  const traces = new Set<string>();
  const runs = [...latest.values()]
    .map(({ run }) => run)
    .sort(byStart)
    .filter(({ trace }) => !trace || (!traces.has(trace) && traces.add(trace)));
  return runs.slice(-count - runs.filter(({ startedAt }) => isAhead(startedAt, now)).length);
}

function byStart(a: Run, b: Run): number {
  return a.startedAt - b.startedAt || compareText(a.id, b.id);
}

/** Gives the history as it will be read once a run is saved. */
export function withRun(history: RunHistory, run: Run): RunHistory {
  const others = history.runs.filter(({ id }) => id !== run.id);
  return { ...history, runs: [...others, run].sort(byStart) };
}

/** Logs the start or the end of a reported run, in one line that is both the entry and the run. It must be `asStored`. */
export async function logRun(context: Context, schedule: Schedule, run: Run, input: LogEntryInput) {
  const entry = newLogEntry(context, { ...input, schedule: schedule.id });
  await writeRunLines(context, entry, [runLine(context, entry, run)]);
}

/** Saves runs in lines that the log does not show. */
export async function saveRuns(context: Context, schedule: Schedule, runs: readonly Run[]): Promise<void> {
  if (runs.length === 0) return;
  const entry = newLogEntry(context, { action: RUN_RECORD, summary: '', schedule: schedule.id });
  const lines = runs.map((run) =>
    runLine(context, { ...entry, id: context.ids.next() }, asStored(context, schedule, run)),
  );
  await writeRunLines(context, entry, lines);
}

/** Gives a run as the log will hold it: cut down, and without secrets or excluded paths. */
export function asStored({ control }: Context, schedule: Schedule, run: Run): Run {
  return {
    ...run,
    since: run.since ?? schedule.since,
    output: keptOutput(scrubText(withholdExcluded(control, run.output)), run.outcome === 'failed'),
    writes: run.writes.filter((path) => !isPrivate(control, path)).slice(0, MAX_PATHS),
    unlogged: run.unlogged
      .filter(({ path }) => !isPrivate(control, path))
      .slice(0, MAX_PATHS)
      .map((change) => ({ ...change, path: redact(change.path) })),
  };
}
