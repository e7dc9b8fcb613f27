import type { Schedule } from '../schedule';
import { failingSinceOf, hasHabit } from '../status/judge-run';
import { isRetimed } from '../status/timeline';
import { believedRuns, misdatedRuns } from './dated-runs';
import { isImported, joinRuns } from './join-runs';
import { coveredUntil, type Habit, type Run } from './run';

/** A line has room for these, and a clock is seldom wrong for longer. */
const MOST_VOIDED = 50;

/** Adds to a run what a verdict needs from the runs before it, since only the recent ones are read back. */
export function withPast(schedule: Schedule, run: Run, known: readonly Run[], now: number): Run {
  const earlier = believedRuns(known, now).filter(
    ({ id, startedAt }) => id !== run.id && startedAt <= run.startedAt,
  );
  // After a long gap, what came before is out of reach once this run's start is in the log.
  if (earlier.length === 0 && run.habit) return run;
  // A job that both reports and is imported has two records of each run.
  const ofSameKind = earlier.filter((each) => isImported(schedule, each) === isImported(schedule, run));
  const previous = schedule.origin && !run.trace ? undefined : ofSameKind.at(-1);
  const lastJudged = ofSameKind.filter(({ habit }) => habit).pop();
  // A scheduler may have dropped its earliest runs, so only a job that reports is known never to have run.
  const beginning =
    earlier.length === 0 && !schedule.origin && !isRetimed(schedule) ? schedule.since : undefined;
  return {
    ...run,
    habit: lastJudged ? habitAfter(lastJudged) : { worked: 0, idled: 0 },
    failingSince: failingSinceOf(schedule, joinRuns(schedule, earlier, now), now),
    previousEnd: previous?.outcome && previous.timing === run.timing ? coveredUntil(previous) : beginning,
    voids: schedule.origin
      ? undefined
      : misdatedRuns(schedule, known, now)
          .slice(0, MOST_VOIDED)
          .map(({ id }) => id),
  };
}

/** An idle run that raised an alarm does not weaken the habit, or the next would pass. */
function habitAfter(run: Run): Habit {
  const { changes, outcome, flaw, habit: { worked, idled } = { worked: 0, idled: 0 } } = run;
  const isIdle = outcome === 'ok' && !flaw && changes === 0 && !hasHabit(run);
  return { worked: worked + (outcome !== 'failed' && changes ? 1 : 0), idled: idled + (isIdle ? 1 : 0) };
}
