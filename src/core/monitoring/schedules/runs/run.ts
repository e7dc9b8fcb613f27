import { formatEntryLine, type ParsedEntryLine } from '../../../base/text/entry-line';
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

/** Formats a run as a line. Each line holds the whole run, and a later one with its id replaces it. */
export function formatRun(run: Run, timestampOf: (time: number) => string): string {
  const { id, by, startedAt, finishedAt, outcome, flaw, output, timing, untouched, writes, checked, trace } =
    run;
  const gap = run.gap ? 'before' : undefined;
  const unlogged = run.unlogged.map(
    ({ kind, before = '-', after = '-', path }) => `${kind} ${before} ${after} ${path}`,
  );
  const [finished, since] = [finishedAt, run.since].map((time) =>
    time === undefined ? undefined : timestampOf(time),
  );
  return formatEntryLine({
    at: timestampOf(startedAt),
    action: outcome ?? 'started',
    text: output,
    fields: {
      by,
      finished,
      flaw,
      checked,
      untouched,
      wrote: writes,
      unlogged,
      timing,
      since,
      gap,
      trace,
      id,
    },
  });
}

export function toRun(line: ParsedEntryLine): Run | undefined {
  const [id, by] = [line.first('id'), line.first('by')];
  if (!id || !by) return undefined;
  const startedAt = Date.parse(line.at);
  // An outcome that a later version added raises no alarm.
  const outcome =
    line.action === 'started' ? undefined : (OUTCOMES.find((each) => each === line.action) ?? 'quiet');
  return {
    id,
    by,
    startedAt,
    finishedAt: outcome && (Date.parse(line.first('finished') ?? '') || startedAt),
    outcome,
    flaw: FLAWS.find((each) => each === line.first('flaw')),
    output: line.text,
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
}
