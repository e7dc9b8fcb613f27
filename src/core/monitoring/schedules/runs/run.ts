import type { EntryLine, ParsedEntryLine } from '../../../base/text/entry-line';
import { inertLine, readInertLine } from '../../../base/text/inert';
import type { Schedule } from '../schedule';

/** How a run says that it ended. `held` is a start that was refused because agents were paused. */
const OUTCOMES = ['ok', 'quiet', 'failed', 'held'] as const;
export type RunOutcome = (typeof OUTCOMES)[number];

/** Faults that the scheduler's own files show in a run that it calls "ok". */
const FLAWS = ['empty-reply', 'delivery-failed'] as const;
export type Flaw = (typeof FLAWS)[number];

/** A file that changed. Without `before` it was created or its earlier text is not known, and without `after` it was deleted. */
export interface FileChange {
  readonly path: string;
  readonly kind: 'created' | 'changed' | 'deleted';
  readonly before?: string;
  readonly after?: string;
}

/** How many of the earlier runs changed something, and how many said ok without. */
export interface Habit {
  readonly worked: number;
  readonly idled: number;
}

/** One run, as it was observed. Its state is derived from this. Times are epoch milliseconds. */
export interface Run {
  readonly id: string;
  readonly by: string;
  /** The same as `finishedAt` for a run that told only of its end. */
  readonly startedAt: number;
  readonly finishedAt?: number;
  readonly outcome?: RunOutcome;
  readonly flaw?: Flaw;
  /** Its summary, its error, or the end of what it printed. */
  readonly output: string;
  /** The `timingKey` of its schedule at the time. */
  readonly timing: string;
  /** The `since` of its schedule at the time. */
  readonly since?: number;
  /** The `expects` targets that it certainly did not change. */
  readonly untouched: readonly string[];
  /** The notes that the log says it wrote. */
  readonly writes: readonly string[];
  /** What changed while it ran and has no log entry. Something other than the run may have changed it. */
  readonly unlogged: readonly FileChange[];
  /** Identifies the scheduler's record that an imported run was read from, once the run has ended. */
  readonly trace?: string;
  /** The `expects` targets that were looked at, and those of which it could not be told whether the run changed them. */
  readonly checked?: readonly string[];
  readonly unsure?: readonly string[];
  /** How many files it left with other content. It is absent where that is not known. */
  readonly changes?: number;
  /** Until this time, idle runs that end as it did are not logged. */
  readonly silentUntil?: number;
  /** Until this time its scheduler starts no other run, having put that off after an error. */
  readonly excusedUntil?: number;
  /* The next four sum up the runs before it. */
  readonly habit?: Habit;
  /** Since when they had all been failing. */
  readonly failingSince?: number;
  readonly previousEnd?: number;
  /** The ids of those that were dated in the future when it ran. */
  readonly voids?: readonly string[];
  /** Whether there may have been runs before it of which its scheduler has kept nothing. */
  readonly gap?: boolean;
}

/** The time up to which a run accounts for its schedule, so that nothing due before then is missed. */
export function coveredUntil({ startedAt, finishedAt = 0, silentUntil = 0, excusedUntil = 0 }: Run): number {
  return Math.max(startedAt, finishedAt, silentUntil, excusedUntil);
}

/** Whether a log entry's `run` is one of this schedule's. Hermes's hooks name a run by its session. */
export function isRunOf({ id, origin }: Schedule, run: string): boolean {
  return run.startsWith(`${id}.`) || (origin !== undefined && run.startsWith(`cron_${origin.jobId}_`));
}

const CHANGE = /^(created|changed|deleted) (\w+|-) (\w+|-) (.+)$/;

/** One of the lines that hold a run, with the time at which it was written. */
export interface RunVersion {
  readonly run: Run;
  readonly at: number;
}

/** Keeps the version of each run that counts: one with an end, and of those the latest, or else the first given. */
export function keepLatest(latest: Map<string, RunVersion>, versions: Iterable<RunVersion>): void {
  for (const version of versions) {
    const known = latest.get(version.run.id);
    const isLater =
      !known || (!known.run.outcome === !version.run.outcome ? version.at > known.at : !known.run.outcome);
    if (isLater) latest.set(version.run.id, version);
  }
}

/** Gives the fields that a log line by `agent` needs to hold the whole run, beside `run`, which is its id. */
export function runFields(
  run: Run,
  agent: string,
  timestampOf: (time: number) => string,
): EntryLine['fields'] {
  const { by, outcome, flaw, timing, untouched, checked, unsure, changes, habit, voids, trace } = run;
  const [started, finished, since, silent, excused, failing, previous] = [
    run.startedAt,
    run.finishedAt,
    run.since,
    run.silentUntil,
    run.excusedUntil,
    run.failingSince,
    run.previousEnd,
  ].map((time) => (time === undefined ? undefined : timestampOf(time)));
  return {
    runner: by === agent ? undefined : by,
    started,
    finished,
    outcome,
    flaw,
    output: run.output.split('\n').map(writeOutput),
    changes: changes?.toString(),
    checked,
    untouched,
    unsure,
    wrote: run.writes,
    unlogged: run.unlogged.map(
      ({ kind, before = '-', after = '-', path }) => `${kind} ${before} ${after} ${path}`,
    ),
    timing,
    since,
    silent,
    excused,
    habit: habit && `${habit.worked} ${habit.idled}`,
    failing,
    previous,
    voids,
    gap: run.gap ? 'before' : undefined,
    trace,
  };
}

/**
 * A field cannot hold a backtick, and its percent code would run into the next word, which hides a quoted path from
 * the search for excluded ones. So it becomes a bar, which the text itself has only with a backslash.
 */
function writeOutput(line: string): string {
  return ' '.repeat(Math.max(0, line.search(/\S/))) + inertLine(line).replaceAll('\\`', '|');
}

function readOutput(field: string): string {
  return readInertLine(field.replace(/\\.|\|/g, (mark) => (mark === '|' ? '`' : mark)));
}

/** Reads the run in a log line. A line that version 0.2.0 wrote has none, and one that was cut short has no `id`. */
export function toRun(line: ParsedEntryLine): Run | undefined {
  const [id, by] = [line.first('run'), line.first('runner') ?? line.first('by')];
  const startedAt = Date.parse(line.first('started') ?? '');
  if (!id || !by || Number.isNaN(startedAt) || !line.first('id')) return undefined;
  const output = line.all('output').map(readOutput).join('\n');
  return readRun(line, { id, by, startedAt, outcome: line.first('outcome'), output });
}

/** Completes a run from the fields of its line. */
export function readRun(
  line: ParsedEntryLine,
  head: Pick<Run, 'id' | 'by' | 'startedAt' | 'output'> & { readonly outcome?: string },
): Run {
  // An outcome that a later version added raises no alarm.
  const outcome = head.outcome ? (OUTCOMES.find((each) => each === head.outcome) ?? 'quiet') : undefined;
  const timeIn = (field: string) => Date.parse(line.first(field) ?? '') || undefined;
  const listIn = (field: string) => (line.first(field) === undefined ? undefined : line.all(field));
  const numbersIn = (field: string) => line.first(field)?.match(/\d+/g)?.map(Number) ?? [];
  const [worked, idled = 0] = numbersIn('habit');
  return {
    ...head,
    finishedAt: outcome && (timeIn('finished') ?? head.startedAt),
    outcome,
    flaw: FLAWS.find((each) => each === line.first('flaw')),
    timing: line.first('timing') ?? '',
    since: timeIn('since'),
    changes: numbersIn('changes')[0],
    unsure: listIn('unsure'),
    silentUntil: timeIn('silent'),
    excusedUntil: timeIn('excused'),
    habit: worked === undefined ? undefined : { worked, idled },
    failingSince: timeIn('failing'),
    previousEnd: timeIn('previous'),
    voids: listIn('voids'),
    trace: line.first('trace'),
    checked: line.all('checked'),
    gap: line.first('gap') !== undefined,
    untouched: line.all('untouched'),
    writes: line.all('wrote'),
    unlogged: line.all('unlogged').flatMap((field) => {
      const [, kind, before, after, path] =
        CHANGE.exec(field)?.map((part) => (part === '-' ? undefined : part)) ?? [];
      return path ? { kind: kind as FileChange['kind'], before, after, path } : [];
    }),
  };
}

/**
 * The time in which a run took place, in epoch milliseconds. If its start is not known, `from` is the earliest
 * possible.
 */
export interface RunWindow {
  readonly id: string;
  /** Who reported it, if it is not imported. */
  readonly by?: string;
  readonly from: number;
  readonly to: number;
  /** When it really began, if that is known. */
  readonly startedAt?: number;
  /** For an imported run: when the run before it ended, if that is imported along with it, and when the one after it began. */
  readonly previous?: number;
  readonly next?: number;
}
