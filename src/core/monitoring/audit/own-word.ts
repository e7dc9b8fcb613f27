import type { Context } from '../../vault/context';
import { isAllowedPath } from '../schedules/allowed-paths';
import { isRunOf } from '../schedules/runs/run';
import type { Schedule } from '../schedules/schedule';
import type { Evidence } from './evidence';

/**
 * Whether evidence is only a job's own log note about a change outside its allowed paths, which excuses nothing. `by`
 * reported the run.
 */
export function isOwnExcuse(context: Context, schedule: Schedule, by: string, item: Evidence): boolean {
  const { kind, path, entry } = item;
  if (kind !== 'said' || !entry) return false;
  const { agent, run } = entry;
  const isOwn = run === undefined ? agent === by || agent === schedule.owner : isRunOf(schedule, run);
  return isOwn && !isAllowedPath(context, schedule, path);
}
