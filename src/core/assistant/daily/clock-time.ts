import { timestampIn } from '../../base/time';
import type { Context } from '../../vault/context';

/** `YYYY-MM-DDTHH:mm:ss`, as the vault's clock shows that moment. */
export function wallTime({ control, clock }: Context, moment = clock.now()): string {
  return timestampIn(moment, control.policy.timezone).slice(0, 19);
}

export function hourAndMinute(wall: string): string {
  return wall.slice(11, 16);
}
