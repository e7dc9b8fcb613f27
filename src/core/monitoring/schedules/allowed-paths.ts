import { SignoffError } from '../../base/errors';
import { placeHolds } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { loadSchedules, scheduleNamed } from './load-schedules';
import { isRunOf } from './runs/run';
import { loadRuns } from './runs/run-history';
import type { Schedule } from './schedule';

/** A schedule without a surface is not bounded. What it expects to change is part of a surface. */
export function isAllowedPath(context: Context, { writes, expects }: Schedule, path: string): boolean {
  return writes.length === 0 || [...writes, ...expects].some((target) => placeHolds(context, target, path));
}

export function newRunId({ ids }: Context, { id }: Schedule): string {
  return `${id}.${ids.next()}`;
}

/**
 * Refuses a write outside the surface of the run's schedule, and gives the id to log it under. `run` is a run's id, a
 * Hermes cron session, or a schedule's name for its open run. Any other only labels writes that belong together.
 */
export async function holdToSurface(context: Context, run: string, path: string): Promise<string> {
  const set = await loadSchedules(context);
  const ofRun = set.schedules.find((each) => isRunOf(each, run));
  const schedule = ofRun ?? scheduleNamed(set, run) ?? scheduleNamed(set, run.replace(/\.\w+$/, ''));
  if (!schedule) return run;
  if (!isAllowedPath(context, schedule, path))
    throw new SignoffError('refused', (t) =>
      t.schedules.outsideSurface(schedule.name, path, [...schedule.writes]),
    );
  return ofRun
    ? run
    : ((await loadRuns(context, schedule)).filter(({ outcome }) => !outcome).pop()?.id ?? run);
}
