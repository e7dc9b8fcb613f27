import type { Run } from '../runs/run';
import type { Schedule } from '../schedule';
import { nextOwedOf, timingKey } from '../timing';

/** Public. */
export const SCHEDULE_STATES = [
  'new',
  'ok',
  'quiet',
  'running',
  'late',
  'missed',
  'stuck',
  'failed',
  'unverified',
  'paused',
  'gone',
] as const;
export type ScheduleState = (typeof SCHEDULE_STATES)[number];

/** A run, or a stretch of runs that did not happen. */
export interface Mark {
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
 * Oldest first, as far as is known at `asOf`. What is due comes from the schedule alone: a scheduler moves its own
 * "next run" on whether or not the last one happened. `changedAt` is when the note last changed.
 */
export function timelineOf(
  schedule: Schedule,
  runs: readonly Run[],
  asOf: number,
  changedAt: number,
): Mark[] {
  const { timing, grace, since = changedAt, origin } = schedule;
  const nextOwed = nextOwedOf(timing);
  const key = timingKey(timing);
  // A run keeps the `since` of its time, so that a later pause does not erase what was missed before it.
  const owedAfter = (run: Run | undefined, sinceThen = schedule.since) => {
    if (!run) return timing?.kind === 'once' ? timing.at : nextOwed(since);
    const end = Math.max(run.startedAt + (timing?.kind === 'interval' ? 0 : EARLY), run.finishedAt ?? 0);
    const known = run.timing === key ? sinceThen : origin ? since : changedAt;
    return nextOwed(Math.max(end, known ?? 0));
  };
  const dueBetween = (first: number, end: number) => {
    const times = [];
    for (
      let due: number | undefined = first;
      due !== undefined && due <= end && times.length <= MOST_COUNTED;
      due = nextOwed(due)
    )
      times.push(due);
    return times;
  };
  const missed = (times: readonly number[]): Mark[] =>
    times[0] === undefined
      ? []
      : [{ state: 'missed', at: times[0], count: Math.min(times.length, MOST_COUNTED) }];

  const marks = runs.flatMap((run, at): Mark[] => {
    const state = stateOfRun(schedule, run, asOf);
    // What came before the oldest run that is kept is not known.
    const owed = at > 0 && run.timing === key && !run.gap ? owedAfter(runs[at - 1], run.since) : undefined;
    if (owed === undefined || run.startedAt <= owed + grace) return [{ state, at: run.startedAt, run }];
    const passed = dueBetween(owed, run.startedAt + EARLY);
    // A run serves the latest due time before it.
    const served = passed.length > MOST_COUNTED ? undefined : passed.pop();
    // Of a run that is known only by its end, that time may have gone into the work.
    const allowed = grace + (run.trace && run.startedAt === run.finishedAt ? schedule.timeout : 0);
    const dueAt = served !== undefined && run.startedAt > served + allowed ? served : undefined;
    return [
      ...missed(passed),
      { state: dueAt && isFine(state) ? 'late' : state, at: run.startedAt, run, dueAt },
    ];
  });

  const last = runs[runs.length - 1];
  const isOpen = last !== undefined && !last.outcome;
  // A run that never ends holds up others only so long, or one start would hide a dead scheduler for good.
  const owed = owedAfter(isOpen ? { ...last, finishedAt: last.startedAt + 2 * schedule.timeout } : last);
  // Where the scheduler keeps no trace, a missing run proves something only once the job is known to report.
  const isUnseen = origin?.traceless && !last && timing?.kind !== 'once';
  if (owed === undefined || isRetired(schedule) || isUnseen) return marks;
  if (asOf > owed + grace) return [...marks, ...missed(dueBetween(owed, asOf - grace))];
  return isOpen || asOf <= owed + PUNCTUAL ? marks : [...marks, { state: 'late', at: owed }];
}

/** Whether it is to run once, under a scheduler that would keep no trace of that. */
export function isUnseenOnce({ origin, timing }: Schedule): boolean {
  return origin?.traceless === true && timing?.kind === 'once';
}

/** Whether no further run is to come. */
export function isRetired({ paused, origin }: Schedule): boolean {
  return paused || origin?.gone !== undefined || origin?.finished === true;
}

export function isFailing(state: ScheduleState): boolean {
  return ['missed', 'stuck', 'failed', 'unverified'].includes(state);
}

/** Of the targets that a run left alone, those that are still expected. */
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
  // A model that does its work and keeps silent has not done nothing.
  if (outcome === 'quiet') return run.checked?.length && run.untouched.length === 0 ? 'ok' : 'quiet';
  return flaw === 'empty-reply' || unmetBy(schedule, run).length > 0 ? 'unverified' : 'ok';
}
