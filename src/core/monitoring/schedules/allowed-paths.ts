import { SignoffError } from '../../base/errors';
import type { RunScope } from '../../review/write-or-propose';
import { ownershipEntryCovers } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { loadSchedules, scheduleNamed } from './load-schedules';
import { loadHeldRuns } from './runs/idle-runs';
import { isRunOf } from './runs/run';
import { loadRuns } from './runs/run-history';
import type { Schedule } from './schedule';

/** A schedule that names no `writes` may write anywhere. What it `expects` to change is allowed too. */
export function isAllowedPath(context: Context, { writes, expects }: Schedule, path: string): boolean {
  return (
    writes.length === 0 ||
    [...writes, ...expects].some((target) => ownershipEntryCovers(context, target, path))
  );
}

export function newRunId({ ids }: Context, { id }: Schedule): string {
  return `${id}.${ids.next()}`;
}

/**
 * Limits writes to the allowed paths of a run's schedule. `run` is a run's id, a Hermes cron session, or a schedule's
 * name for its open run. Any other value only labels writes that belong together.
 */
export function runScope(context: Context, run: string | undefined): RunScope | undefined {
  return run ? (path) => checkRunWrite(context, run, path) : undefined;
}

async function checkRunWrite(context: Context, run: string, path: string): Promise<string> {
  const set = await loadSchedules(context);
  const ofRun = set.schedules.find((each) => isRunOf(each, run));
  const schedule = ofRun ?? scheduleNamed(set, run) ?? scheduleNamed(set, run.replace(/\.\w+$/, ''));
  if (!schedule) return run;
  if (!isAllowedPath(context, schedule, path))
    throw new SignoffError('refused', (t) =>
      t.schedules.outsideSurface(schedule.name, path, [...schedule.writes]),
    );
  if (ofRun) return run;
  const held = (await loadHeldRuns(context, schedule)).map((each) => each.run);
  return [...(await loadRuns(context, schedule)), ...held].filter(({ outcome }) => !outcome).pop()?.id ?? run;
}
