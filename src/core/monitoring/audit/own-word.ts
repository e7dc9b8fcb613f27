import type { Context } from '../../vault/context';
import { isAllowedPath } from '../schedules/allowed-paths';
import { isRunOf } from '../schedules/runs/run';
import type { Schedule } from '../schedules/schedule';
import type { Proof } from './evidence';

/** Whether it is only a job's own word for a change outside its surface, which excuses nothing. `by` reported the run. */
export function isOwnExcuse(context: Context, schedule: Schedule, by: string, proof: Proof): boolean {
  const { kind, path, entry } = proof;
  if (kind !== 'said' || !entry) return false;
  const { agent, run } = entry;
  const isOwn = run === undefined ? agent === by || agent === schedule.owner : isRunOf(schedule, run);
  return isOwn && !isAllowedPath(context, schedule, path);
}
