import { tzOffset } from '@date-fns/tz/tzOffset';
import { Cron } from 'croner';
import { HOUR, MINUTE } from '../../base/time-units';

/** When a schedule is due. No `zone` means the machine's. All times here are epoch milliseconds. */
export type Timing =
  | { readonly kind: 'cron'; readonly expression: string; readonly zone?: string }
  | { readonly kind: 'interval'; readonly length: number }
  | { readonly kind: 'once'; readonly at: number };

/** Throws for an expression that is none. Given no function, croner schedules nothing. */
export function parseCron(expression: string, zone?: string): Cron {
  // Croner would take text with a colon for a date.
  if (expression.includes(':')) throw new Error(expression);
  return new Cron(expression, { timezone: zone, mode: '5-part', sloppyRanges: true });
}

/** Gives the first due time after a moment. Undefined when there is none. */
export type NextDue = (after: number) => number | undefined;

export function nextDueOf(timing: Timing | undefined): NextDue {
  if (!timing) return () => undefined;
  if (timing.kind === 'interval') return (after) => after + timing.length;
  if (timing.kind === 'once') return (after) => (timing.at > after ? timing.at : undefined);
  const cron = parseCron(timing.expression, timing.zone);
  return (after) => cron.nextRun(new Date(after))?.getTime();
}

/**
 * The same, without the times within an hour of a change of the clocks. One scheduler skips the 02:30 that does not
 * exist, another makes up for it, and a third takes the second 01:30, so no run can be demanded there.
 */
export function nextOwedOf(timing: Timing | undefined): NextDue {
  const next = nextDueOf(timing);
  if (timing?.kind !== 'cron') return next;
  const offsetAt = (time: number) =>
    timing.zone ? tzOffset(timing.zone, new Date(time)) : new Date(time).getTimezoneOffset();
  return (after) => {
    let due = next(after);
    // Bounded, since an expression may have no other times at all.
    for (
      let skipped = 0;
      due !== undefined && offsetAt(due - HOUR + MINUTE) !== offsetAt(due + HOUR);
      skipped++
    ) {
      due = skipped < 240 ? next(due) : undefined;
    }
    return due;
  };
}

/** Kept with each run, so that a run is never judged by a timing that came later. */
export function timingKey(timing: Timing | undefined): string {
  if (!timing) return 'none';
  if (timing.kind === 'cron') return [timing.expression, timing.zone ?? ''].join(' ').trim();
  return timing.kind === 'interval' ? `${timing.length / MINUTE}m` : new Date(timing.at).toISOString();
}
