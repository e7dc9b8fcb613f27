import { memoizeWeakly } from '../../../base/lazy';
import { MINUTE } from '../../../base/time-units';
import { takeSnapshot } from '../../../history/snapshot';
import type { Context } from '../../../vault/context';

import type { Run, RunWindow } from '../runs/run';
import { gatherRunEffects } from '../runs/run-effects';
import { loadRuns, saveRuns } from '../runs/run-history';
import type { Schedule } from '../schedule';
import { nextDueOf } from '../timing';
import type { FoundRun, JobList } from './scheduler-snapshot';
import { findUnsavedRuns } from './unsaved-runs';

/** One snapshot serves all the runs of an import. */
const snapshotFor = memoizeWeakly(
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
): Promise<{ runs: Run[]; added: number }> {
  const { known, seen } = await findUnsavedRuns(context, schedule, jobList);
  const last = known.filter(({ trace }) => trace).pop();
  const isStale = last && last.checked?.join() !== schedule.expects.join();
  if (isStale && !seen.some(({ trace }) => trace)) seen.unshift(last);
  if (seen.length === 0) return { runs: known, added: 0 };

  const fresh = [];
  for (const run of seen) {
    const blank = { by: schedule.owner, untouched: [], writes: [], unlogged: [], ...run };
    if (!run.outcome) fresh.push(blank);
    else {
      const isNew = run.startedAt < (run.finishedAt ?? 0) && !known.some(({ trace }) => trace === run.trace);
      const window = {
        ...windowOf(schedule, run, [...known, ...seen]),
        startedAt: isNew ? run.startedAt : undefined,
      };
      const { untouched, writes, ...effects } = await gatherRunEffects(
        context,
        schedule,
        window,
        await snapshotFor(context),
      );
      const unlogged = isNew ? effects.unlogged : blank.unlogged;
      fresh.push({ ...blank, untouched, writes, unlogged, checked: schedule.expects });
    }
  }
  await saveRuns(context, schedule, fresh);
  const added = fresh.filter(({ id }) => !known.some((run) => run.id === id)).length;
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
  // Its end is known to the second.
  return { id, from: Math.max(earliest, due <= startedAt ? due - MINUTE : 0), to: finishedAt + 999 };
}
