import * as z from 'zod/mini';
import { timestampIn } from '../../base/time';
import { MINUTE } from '../../base/time-units';
import type { RecordState } from '../../records/record';
import type { Context } from '../../vault/context';

/** Long enough that an agent which never renews seldom raises a false alarm. */
const DEFAULT_MINUTES = 60;
const MAX_MINUTES = 7 * 24 * 60;

export const leaseMinutes = z.optional(z.number().check(z.positive(), z.maximum(MAX_MINUTES)));

export function newLeaseEnd({ clock, control: { policy } }: Context, minutes?: number): string {
  const length = Math.min(minutes ?? policy.leaseMinutes ?? DEFAULT_MINUTES, MAX_MINUTES) * MINUTE;
  return timestampIn(new Date(clock.now().getTime() + length), policy.timezone);
}

/** Undefined unless the job is running. */
export function leaseEndOf({ trail, last }: RecordState): string | undefined {
  if (last.to !== 'running') return undefined;
  return trail.filter(({ action }) => action === 'claim' || action === 'renew').pop()?.until;
}

/** Whether the lease has run out. The job stays `running` until it is taken back, as its executor may only be slow. */
export function isStuck(record: RecordState, { clock }: Context): boolean {
  return Date.parse(leaseEndOf(record) ?? '') <= clock.now().getTime();
}
