import { coveredUntil, type Run } from '../runs/run';
import type { Schedule } from '../schedule';
import { nextRequiredOf, timingKey, timingOfKey } from '../timing';
import { isFine, stateOfRun, type ScheduleState } from './judge-run';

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
  /** Every due time from `at` up to this one was missed. */
  readonly until?: number;
}

export const MOST_COUNTED = 100;
/** A scheduler's clock may be a little ahead of the one that notes the run. */
const EARLY = 90_000;
/** A scheduler that ticks once a minute is not late before this. */
const PUNCTUAL = 120_000;

/**
 * Lays out a schedule's runs and missed runs, the oldest first, as far as they are known at `asOf`. Due times come from
 * the schedule alone, since a scheduler moves its own "next run" on whether or not the last one happened. `seenAt` is
 * since when the history has known the note as it is, for one whose timing was typed by hand.
 */
export function runTimeline(
  schedule: Schedule,
  runs: readonly Run[],
  asOf: number,
  seenAt = Infinity,
): TimelineEntry[] {
  const { timing, grace, origin } = schedule;
  const nextRequired = nextRequiredOf(timing);
  const key = timingKey(timing);
  const endOf = (run: Run) =>
    Math.max(run.startedAt + (timing?.kind === 'interval' ? 0 : EARLY), coveredUntil(run));
  const requiredAfter = (...times: (number | undefined)[]) => {
    const time = Math.max(...times.map((each) => each ?? 0));
    return time < Infinity ? nextRequired(time) : undefined;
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
  const missed = (times: readonly number[], end: number): TimelineEntry[] => {
    const until = times.length > MOST_COUNTED ? end : times.at(-1);
    const count = Math.min(times.length, MOST_COUNTED);
    return times[0] === undefined ? [] : [{ state: 'missed', at: times[0], count, until }];
  };

  const timeline = runs.flatMap((run, at): TimelineEntry[] => {
    const state = stateOfRun(schedule, run, asOf);
    const previous = runs[at - 1];
    const previousEnd = previous ? endOf(previous) : run.previousEnd && run.previousEnd + EARLY;
    // Each run stores the schedule's `since` as it was then, so that a later pause does not erase what was missed
    // before it.
    const isKnown = previousEnd && run.timing === key && !run.gap;
    const retimedAt = previous && previous.timing !== key ? (origin ? schedule.since : Infinity) : 0;
    const required = isKnown ? requiredAfter(previousEnd, run.since, retimedAt) : undefined;
    if (required === undefined || run.startedAt <= required + grace)
      return [{ state, at: run.startedAt, run }];
    const passed = dueBetween(required, run.startedAt + EARLY);
    // A run counts for the latest due time before it, and the earlier ones were missed.
    const served = passed.length > MOST_COUNTED ? undefined : passed.pop();
    // A run that is known only by its end may have started on time and worked until then.
    const allowed = grace + (run.trace && run.startedAt === run.finishedAt ? schedule.timeout : 0);
    const dueAt = served !== undefined && run.startedAt > served + allowed ? served : undefined;
    return [
      ...missed(passed, run.startedAt - EARLY),
      { state: dueAt && isFine(state) ? 'late' : state, at: run.startedAt, run, dueAt },
    ];
  });

  const last = runs.at(-1);
  const isOpen = last !== undefined && !last.outcome;
  const requiredNext = () => {
    if (!last && timing?.kind === 'once') return timing.at;
    if (!last) {
      const { since = seenAt, firstDue = Infinity } = schedule;
      return requiredAfter(since, isRetimed(schedule) ? Math.min(seenAt, firstDue - 1) : 0);
    }
    // An open run excuses later due times only for a while, or one start would hide a dead scheduler for good.
    const end = isOpen ? last.startedAt + 2 * schedule.timeout : endOf(last);
    if (last.timing === key || origin) return requiredAfter(end, schedule.since);
    // The timing was changed by hand, and at the latest when the old one called for a run.
    const oldDue = nextRequiredOf(timingOfKey(last.timing))(end) ?? Infinity;
    return requiredAfter(end, schedule.since, Math.min(seenAt, oldDue - 1));
  };
  const required = requiredNext();
  // Where the scheduler keeps no trace, a missing run proves something only once the job is known to report.
  const isUnseen = origin?.traceless && !last && timing?.kind !== 'once';
  if (required === undefined || isRetired(schedule) || isUnseen) return timeline;
  if (asOf > required + grace)
    return [...timeline, ...missed(dueBetween(required, asOf - grace), asOf - grace)];
  return isOpen || asOf <= required + PUNCTUAL ? timeline : [...timeline, { state: 'late', at: required }];
}

/** Whether its timing is no longer the one that it was made or last resumed with. */
export function isRetimed({ timing, since = 0, firstDue }: Schedule): boolean {
  return (
    firstDue !== undefined && firstDue > since && (nextRequiredOf(timing)(since) ?? Infinity) !== firstDue
  );
}

/** Whether it is to run once, under a scheduler that would keep no trace of that. */
export function isUntraceableOneOff({ origin, timing }: Schedule): boolean {
  return origin?.traceless === true && timing?.kind === 'once';
}

/** Whether no further run is to come. */
export function isRetired({ paused, origin }: Schedule): boolean {
  return paused || origin?.gone !== undefined || origin?.finished === true;
}
