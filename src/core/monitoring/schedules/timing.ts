import { tzOffset } from '@date-fns/tz/tzOffset';
import { Cron } from 'croner';
import { toPlainCaseless } from '../../base/text/normalize';
import { isTimeZone, timestampIn } from '../../base/time';
import { DAY, HOUR, MINUTE } from '../../base/time-units';

/** When a schedule is due. No `zone` means the machine's. All times here are epoch milliseconds. */
export type Timing =
  | { readonly kind: 'cron'; readonly expression: string; readonly zone?: string }
  | { readonly kind: 'interval'; readonly length: number }
  | { readonly kind: 'once'; readonly at: number };

/** Parses a cron expression, and throws for an invalid one. Given no function, croner schedules nothing. */
export function parseCron(expression: string, zone?: string): Cron {
  // Croner would take text with a colon for a date.
  if (expression.includes(':')) throw new Error(expression);
  return new Cron(expression, { timezone: zone, mode: '5-part', sloppyRanges: true });
}

export function isCron(expression: string): boolean {
  try {
    return Boolean(parseCron(expression.trim()));
  } catch {
    return false;
  }
}

/** Returns the first due time after a moment, or undefined when there is none. */
type NextDue = (after: number) => number | undefined;

export function nextDueOf(timing: Timing | undefined): NextDue {
  if (!timing) return () => undefined;
  if (timing.kind === 'interval') return (after) => after + timing.length;
  if (timing.kind === 'once') return (after) => (timing.at > after ? timing.at : undefined);
  const cron = parseCron(timing.expression, timing.zone);
  return (after) => cron.nextRun(new Date(after))?.getTime();
}

/**
 * Like `nextDueOf`, but skips the times within an hour of a change of the clocks. One scheduler skips the 02:30 that
 * does not exist, another makes up for it, and a third takes the second 01:30, so no run can be required there.
 */
export function nextRequiredOf(timing: Timing | undefined): NextDue {
  const next = nextDueOf(timing);
  if (timing?.kind !== 'cron') return next;
  const offsetAt = (time: number) =>
    timing.zone ? tzOffset(timing.zone, new Date(time)) : new Date(time).getTimezoneOffset();
  return (after) => {
    let due = next(after);
    // The loop is bounded, since an expression may have no other times at all.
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

/** Sums up a timing as text. It is stored with each run, so that a run is never judged by a timing that came later. */
export function timingKey(timing: Timing | undefined): string {
  if (!timing) return 'none';
  if (timing.kind === 'cron') return [timing.expression, timing.zone ?? ''].join(' ').trim();
  return timing.kind === 'interval' ? `${timing.length / MINUTE}m` : new Date(timing.at).toISOString();
}

/** Reads a `timingKey` back. */
export function timingOfKey(key: string): Timing | undefined {
  if (/^[\d.]+m$/.test(key)) return { kind: 'interval', length: parseFloat(key) * MINUTE };
  const at = momentIn(key, undefined);
  if (at !== undefined) return { kind: 'once', at };
  const [, start = '', zone = ''] = /^(.*) ([A-Za-z]\S*)$/.exec(key) ?? [];
  if (isCron(start) && isTimeZone(zone)) return { kind: 'cron', expression: start, zone };
  return isCron(key) ? { kind: 'cron', expression: key } : undefined;
}

const UNITS: readonly [RegExp, number][] = [
  [/^(?:|m|mins?|minutes?|分钟?|phút)$/, MINUTE],
  [/^(?:h|hrs?|hours?|小时|giờ)$/, HOUR],
  [/^(?:d|days?|天|ngày)$/, DAY],
  [/^(?:w|weeks?|周|tuần)$/, 7 * DAY],
  [/^(?:s|secs?|seconds?|秒|giây)$/, 1000],
];

/** Reads a duration such as `90m`, `2 hours` or `1h30m` as milliseconds. A bare number is minutes. */
export function readDuration(text: string): number | undefined {
  const plain = toPlainCaseless(text).replace(/\s/g, '');
  const parts = [...plain.matchAll(/(\d+(?:\.\d+)?)([^\d.]*)/gy)];
  const total = parts.reduce(
    (sum, [, count, unit = '']) =>
      sum + Number(count) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? NaN),
    0,
  );
  return total > 0 && total <= 3660 * DAY && parts.map(([all]) => all).join('') === plain ? total : undefined;
}

const MOMENT = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/;

/** Reads a date and time as epoch milliseconds. One without an offset is a time in `zone`, else on this machine. */
export function momentIn(text: string, zone: string | undefined): number | undefined {
  const [, day, time, offset] = MOMENT.exec(text.trim()) ?? [];
  const parsed = Date.parse(`${day}T${time}${offset?.replace(/(\d\d)(\d\d)/, '$1:$2') ?? (zone ? 'Z' : '')}`);
  if (Number.isNaN(parsed)) return undefined;
  if (offset || !zone) return parsed;
  // The offset is applied twice, since the first guess may lie on the other side of a change of the clocks.
  const from = (guess: number) => parsed - tzOffset(zone, new Date(guess)) * MINUTE;
  return from(from(parsed));
}

export function toTheSecond(time: number, zone: string): string {
  return timestampIn(new Date(time), zone).replace(/\.\d+/, '');
}
