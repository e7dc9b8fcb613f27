import type { Context } from '../../../vault/context';
import { holdRun, isRepeat, isSilentAt, loadHeldRuns, silenceOf, withSilence } from '../runs/idle-runs';
import { isImported } from '../runs/join-runs';
import { coveredUntil, type Run } from '../runs/run';
import { asStored } from '../runs/run-history';
import type { Schedule } from '../schedule';
import { nextRequiredOf } from '../timing';
import type { FoundRun } from './scheduler-snapshot';

/*
 * A periodic import leaves out the idle runs of a frequent job, as `run exec` does. It holds the last run that it has
 * judged in the hidden folder, and saves that one after all if no run follows in time.
 */

export interface IdleRuns {
  /** Whether a run was left out by an earlier import. */
  wasLeftOut(run: FoundRun): boolean;
  /** Picks the runs to save from those that were just judged, the oldest first. */
  pick(fresh: readonly Run[]): Promise<readonly Run[]>;
}

export async function idleRunsOf(
  context: Context,
  schedule: Schedule,
  known: readonly Run[],
  isPeriodic: boolean,
): Promise<IdleRuns> {
  const now = context.clock.now().getTime();
  const hasReports = known.some((run) => !isImported(schedule, run));
  const held = await loadHeldRuns(context, schedule);
  const judged = held.map(({ run }) => run).find(({ startedAt }) => startedAt <= now);
  const judgedUntil = Math.max(
    judged?.startedAt ?? 0,
    known.filter(({ trace }) => trace).pop()?.startedAt ?? 0,
  );
  const isLateAt = (run: Run, time: number) =>
    time > (nextRequiredOf(schedule.timing)(coveredUntil(run)) ?? Infinity) + schedule.grace;

  const pick = async (fresh: readonly Run[]) => {
    if (!isPeriodic || hasReports || silenceOf(schedule, now) === undefined) return fresh;
    const kept: Run[] = [];
    let [last, latest] = [known.at(-1), judged];
    const breakSilence = (time: number) => {
      const isOverdue = latest && latest.startedAt >= (last?.startedAt ?? 0) && isLateAt(latest, time);
      if (latest && isOverdue && isSilentAt(schedule, last, time)) kept.push((last = latest));
    };
    for (const run of fresh) {
      breakSilence(run.startedAt);
      const isNews =
        known.some(({ id }) => id === run.id) ||
        !isSilentAt(schedule, last, run.startedAt) ||
        (run.outcome ? !isRepeat(schedule, last, run) : now - run.startedAt > schedule.grace);
      if (isNews) kept.push((last = withSilence(schedule, run)));
      if (run.outcome) latest = run;
    }
    if (fresh.every(({ outcome }) => outcome)) breakSilence(now);
    if (latest && latest !== judged) {
      await holdRun(context, schedule, asStored(context, schedule, latest), false);
      for (const { path } of held) await context.files.removeHidden(path);
    }
    return kept.filter((run, at) => !kept.slice(at + 1).some(({ id }) => id === run.id));
  };
  const wasLeftOut = ({ id, startedAt }: FoundRun) =>
    startedAt <= judgedUntil &&
    !known.some((run) => run.id === id) &&
    known.some((run) => run.startedAt < startedAt && startedAt < (run.silentUntil ?? 0));
  return { wasLeftOut, pick };
}
