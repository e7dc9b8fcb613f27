import { memoizeWeakly } from '../../../base/lazy';
import { MINUTE } from '../../../base/time-units';
import { takeSnapshot } from '../../../history/snapshot';
import type { Context } from '../../../vault/context';
import { withPast } from '../runs/carry-over';
import type { Run, RunWindow } from '../runs/run';
import { gatherRunEffects } from '../runs/run-effects';
import { loadRuns, saveRuns } from '../runs/run-history';
import type { Schedule } from '../schedule';
import { nextDueOf } from '../timing';
import { idleRunsOf } from './idle-imports';
import type { FoundRun, JobList } from './scheduler-snapshot';
import { findUnsavedRuns } from './unsaved-runs';

/** One snapshot serves a whole import. */
export const snapshotFor = memoizeWeakly(
  async (context: Context) => (await takeSnapshot(context).catch(() => undefined))?.history,
);

/**
 * Saves a job's new runs from its scheduler, each with its effects in the vault. The returned `runs` are all the recent
 * ones.
 */
export async function recordRuns(
  context: Context,
  schedule: Schedule,
  jobList: JobList,
  isPeriodic = false,
): Promise<{ runs: Run[]; added: number }> {
  const { known, seen: unsaved } = await findUnsavedRuns(context, schedule, jobList);
  const idle = await idleRunsOf(context, schedule, known, isPeriodic);
  const seen = unsaved.filter((run) => !idle.wasLeftOut(run));
  const last = known.filter(({ trace }) => trace).pop();
  const isStale = last && last.checked?.join() !== schedule.expects.join();
  if (isStale && !seen.some(({ trace }) => trace)) seen.unshift(last);

  const now = context.clock.now().getTime();
  const fresh: Run[] = [];
  for (const run of seen) {
    let judged: Run = { by: schedule.owner, untouched: [], writes: [], unlogged: [], ...run };
    if (run.outcome) {
      const isNew = run.startedAt < (run.finishedAt ?? 0) && !known.some(({ trace }) => trace === run.trace);
      const window = {
        ...windowOf(schedule, run, [...known, ...seen]),
        startedAt: isNew ? run.startedAt : undefined,
        previous: fresh.at(-1)?.finishedAt,
      };
      const effects = await gatherRunEffects(context, schedule, window, await snapshotFor(context));
      judged = { ...judged, ...effects, unlogged: isNew ? effects.unlogged : judged.unlogged };
    }
    const earlier = [...known.filter(({ id }) => !fresh.some((each) => each.id === id)), ...fresh];
    fresh.push(
      withPast(
        schedule,
        judged,
        earlier.sort((a, b) => a.startedAt - b.startedAt),
        now,
      ),
    );
  }
  const news = await idle.pick(fresh);
  if (news.length === 0) return { runs: known, added: 0 };
  await saveRuns(context, schedule, news);
  const added = news.filter(({ id }) => !known.some((run) => run.id === id)).length;
  return { runs: await loadRuns(context, schedule), added };
}

/**
 * Returns the widest window that a run can have had: after the run before it, and not before it was due. Even a known
 * start may be too late, where it was taken from a claim that Hermes renews.
 */
function windowOf({ timing, timeout }: Schedule, run: FoundRun, others: readonly FoundRun[]): RunWindow {
  const { id, startedAt, finishedAt = startedAt } = run;
  const before = Math.max(
    0,
    ...others.map((other) => other.finishedAt ?? 0).filter((end) => end < startedAt),
  );
  const earliest = Math.max(startedAt - timeout, before);
  const due = nextDueOf(timing)(timing?.kind === 'interval' ? before : earliest) ?? Infinity;
  const next = Math.min(
    ...others.filter((other) => other.trace && other.startedAt > finishedAt).map((other) => other.startedAt),
  );
  const from = Math.max(earliest, due <= startedAt ? due - MINUTE : 0);
  // Its end is known to the second.
  return { id, from, to: finishedAt + 999, next };
}
