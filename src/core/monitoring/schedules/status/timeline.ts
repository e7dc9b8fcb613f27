import type { Run } from '../runs/run';
import type { Schedule } from '../schedule';
import { nextRequiredOf, timingKey } from '../timing';

/** The states of a schedule or a run. They are public, in JSON. */
export type ScheduleState =
  | 'new'
  | 'ok'
  | 'quiet'
  | 'running'
  | 'late'
  | 'missed'
  | 'stuck'
  | 'failed'
  | 'unverified'
  | 'paused'
  | 'gone';

/** A run, or a stretch of runs that did not happen. */
export interface TimelineEntry {
  readonly state: ScheduleState;
  /** When it started, or when the first was due. */
  readonly at: number;
  readonly run?: Run;
  /** For a run that started after its grace: when it was due. */
  readonly dueAt?: number;
  /** How many were missed, up to `MOST_COUNTED`. */
  readonly count?: number;
}

const MOST_COUNTED = 100;
/** A scheduler's clock may be a little ahead of the one that notes the run. */
const EARLY = 90_000;
/** A scheduler that ticks once a minute is not late before this. */
const PUNCTUAL = 120_000;

/**
 * Lays out a schedule's runs and missed runs, the oldest first, as far as they are known at `asOf`. Due times come from
 * the schedule alone, since a scheduler moves its own "next run" on whether or not the last one happened. `changedAt`
 * is when the note last changed.
 */
export function runTimeline(
  schedule: Schedule,
  runs: readonly Run[],
  asOf: number,
  changedAt: number,
): TimelineEntry[] {
  const { timing, grace, since = changedAt, origin } = schedule;
  const nextRequired = nextRequiredOf(timing);
  const key = timingKey(timing);
  // Each run stores the schedule's `since` as it was then, so that a later pause does not erase what was missed before
  // it.
  const requiredAfter = (run: Run | undefined, sinceThen = schedule.since) => {
    if (!run) return timing?.kind === 'once' ? timing.at : nextRequired(since);
    const end = Math.max(run.startedAt + (timing?.kind === 'interval' ? 0 : EARLY), run.finishedAt ?? 0);
    const known = run.timing === key ? sinceThen : origin ? since : changedAt;
    return nextRequired(Math.max(end, known ?? 0));
  };
  const dueBetween = (first: number, end: number) => {
    const times = [];
    for (
      let due: number | undefined = first;
      due !== undefined && due <= end && times.length <= MOST_COUNTED;
      due = nextRequired(due)
    )
      times.push(due);
    return times;
  };
  const missed = (times: readonly number[]): TimelineEntry[] =>
    times[0] === undefined
      ? []
      : [{ state: 'missed', at: times[0], count: Math.min(times.length, MOST_COUNTED) }];

  const timeline = runs.flatMap((run, at): TimelineEntry[] => {
    const state = stateOfRun(schedule, run, asOf);
    // What came before the oldest run that is kept is not known.
    const required =
      at > 0 && run.timing === key && !run.gap ? requiredAfter(runs[at - 1], run.since) : undefined;
    if (required === undefined || run.startedAt <= required + grace)
      return [{ state, at: run.startedAt, run }];
    const passed = dueBetween(required, run.startedAt + EARLY);
    // A run counts for the latest due time before it, and the earlier ones were missed.
    const served = passed.length > MOST_COUNTED ? undefined : passed.pop();
    // A run that is known only by its end may have started on time and worked until then.
    const allowed = grace + (run.trace && run.startedAt === run.finishedAt ? schedule.timeout : 0);
    const dueAt = served !== undefined && run.startedAt > served + allowed ? served : undefined;
    return [
      ...missed(passed),
      { state: dueAt && isFine(state) ? 'late' : state, at: run.startedAt, run, dueAt },
    ];
  });

  const last = runs[runs.length - 1];
  const isOpen = last !== undefined && !last.outcome;
  // An open run excuses later due times only for a while, or one start would hide a dead scheduler for good.
  const required = requiredAfter(
    isOpen ? { ...last, finishedAt: last.startedAt + 2 * schedule.timeout } : last,
  );
  // Where the scheduler keeps no trace, a missing run proves something only once the job is known to report.
  const isUnseen = origin?.traceless && !last && timing?.kind !== 'once';
  if (required === undefined || isRetired(schedule) || isUnseen) return timeline;
  if (asOf > required + grace) return [...timeline, ...missed(dueBetween(required, asOf - grace))];
  return isOpen || asOf <= required + PUNCTUAL ? timeline : [...timeline, { state: 'late', at: required }];
}

/** Whether it is to run once, under a scheduler that would keep no trace of that. */
export function isUntraceableOneOff({ origin, timing }: Schedule): boolean {
  return origin?.traceless === true && timing?.kind === 'once';
}

/** Whether no further run is to come. */
export function isRetired({ paused, origin }: Schedule): boolean {
  return paused || origin?.gone !== undefined || origin?.finished === true;
}

export function isFailing(state: ScheduleState): boolean {
  return ['missed', 'stuck', 'failed', 'unverified'].includes(state);
}

/** Returns the targets that a run left alone and that the schedule still expects to change. */
export function unmetBy({ expects }: Schedule, { untouched }: Run): string[] {
  return untouched.filter((target) => expects.includes(target));
}

function isFine(state: ScheduleState): boolean {
  return state === 'ok' || state === 'quiet';
}

function stateOfRun(schedule: Schedule, run: Run, asOf: number): ScheduleState {
  const { outcome, flaw, startedAt } = run;
  if (!outcome) return asOf - startedAt > schedule.timeout ? 'stuck' : 'running';
  if (outcome === 'held') return 'paused';
  if (outcome === 'failed' || flaw === 'delivery-failed') return 'failed';
  // A silent run that changed all that was expected of it has done its work.
  if (outcome === 'quiet') return run.checked?.length && run.untouched.length === 0 ? 'ok' : 'quiet';
  return flaw === 'empty-reply' || unmetBy(schedule, run).length > 0 ? 'unverified' : 'ok';
}
