import { timestampIn } from '../../base/time';
import type { Context } from '../../vault/context';

/** A moment as `YYYY-MM-DDTHH:mm:ss` in the vault's time zone. */
export function wallTime({ control, clock }: Context, moment = clock.now()): string {
  return timestampIn(moment, control.policy.timezone).slice(0, 19);
}

export function hourAndMinute(wall: string): string {
  return wall.slice(11, 16);
}
