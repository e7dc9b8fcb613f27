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
  /** The `expects` targets that were checked, for an imported run that has ended. */
  readonly checked?: readonly string[];
  /** Whether there may have been runs before it of which its scheduler has kept nothing. */
  readonly gap?: boolean;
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
  const { by, outcome, flaw, timing, untouched, checked, trace } = run;
  const [started, finished, since] = [run.startedAt, run.finishedAt, run.since].map((time) =>
    time === undefined ? undefined : timestampOf(time),
  );
  return {
    runner: by === agent ? undefined : by,
    started,
    finished,
    outcome,
    flaw,
    output: writeOutput(run.output),
    checked,
    untouched,
    wrote: run.writes,
    unlogged: run.unlogged.map(
      ({ kind, before = '-', after = '-', path }) => `${kind} ${before} ${after} ${path}`,
    ),
    timing,
    since,
    gap: run.gap ? 'before' : undefined,
    trace,
  };
}

/**
 * A field cannot hold a backtick, and its percent code would run into the next word, which hides a quoted path from
 * the search for excluded ones. So it becomes a bar, which the text itself has only with a backslash.
 */
function writeOutput(output: string): string {
  return inertLine(output).replaceAll('\\`', '|');
}

function readOutput(field: string): string {
  return readInertLine(field.replace(/\\.|\|/g, (mark) => (mark === '|' ? '`' : mark)));
}

/** Reads the run in a log line. A line that version 0.2.0 wrote has none, and one that was cut short has no `id`. */
export function toRun(line: ParsedEntryLine): Run | undefined {
  const [id, by] = [line.first('run'), line.first('runner') ?? line.first('by')];
  const startedAt = Date.parse(line.first('started') ?? '');
  if (!id || !by || Number.isNaN(startedAt) || !line.first('id')) return undefined;
  const output = readOutput(line.first('output') ?? '');
  return readRun(line, { id, by, startedAt, outcome: line.first('outcome'), output });
}

/** Completes a run from the fields of its line. */
export function readRun(
  line: ParsedEntryLine,
  head: Pick<Run, 'id' | 'by' | 'startedAt' | 'output'> & { readonly outcome?: string },
): Run {
  // An outcome that a later version added raises no alarm.
  const outcome = head.outcome ? (OUTCOMES.find((each) => each === head.outcome) ?? 'quiet') : undefined;
  return {
    ...head,
    finishedAt: outcome && (Date.parse(line.first('finished') ?? '') || head.startedAt),
    outcome,
    flaw: FLAWS.find((each) => each === line.first('flaw')),
    timing: line.first('timing') ?? '',
    since: Date.parse(line.first('since') ?? '') || undefined,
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
}
