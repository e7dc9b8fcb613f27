import { MINUTE } from '../../../base/time-units';
import type { Schedule } from '../schedule';
import { nextDueOf } from '../timing';
import type { Run } from './run';

/** Two clocks that differ by less are both taken to be right. */
const CLOCK_SLACK = 5 * MINUTE;

export function isAhead(time: number, now: number): boolean {
  return time > now + CLOCK_SLACK;
}

/** Leaves out the runs that are dated in the future, or were when a later run saw them. */
export function believedRuns(runs: readonly Run[], now: number): Run[] {
  const past = runs.filter(({ startedAt }) => !isAhead(startedAt, now));
  const voided = new Set(past.flatMap(({ voids = [] }) => voids));
  return past
    .filter(({ id }) => !voided.has(id))
    .map((run) =>
      // The clock jumped while it ran.
      isAhead(run.finishedAt ?? 0, now) ? { ...run, finishedAt: run.startedAt, silentUntil: undefined } : run,
    );
}

/**
 * Finds the runs that were dated by a clock that was ahead, which must not count when their date comes. If the runs of
 * the future follow on from those of the past, it is this clock that is behind.
 */
export function misdatedRuns({ timing, since = 0 }: Schedule, runs: readonly Run[], now: number): Run[] {
  const ahead = runs.filter(({ startedAt }) => isAhead(startedAt, now));
  const nextDue = nextDueOf(timing);
  const last = runs[runs.length - ahead.length - 1];
  const lastHeard = last ? (last.silentUntil ?? last.startedAt + CLOCK_SLACK) : since;
  const firstDue = nextDue(lastHeard);
  const secondDue = firstDue && nextDue(firstDue);
  const isJump = (ahead[0]?.startedAt ?? 0) >= (secondDue ?? Infinity) - CLOCK_SLACK;
  return isJump && lastHeard > 0 && since <= now
    ? ahead
    : ahead.filter(({ id }) => last?.voids?.includes(id));
}
