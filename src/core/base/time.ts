import { TZDateMini } from '@date-fns/tz/date/mini';
import { addDays } from 'date-fns/addDays';
import { formatISO } from 'date-fns/formatISO';
import { formatRFC3339 } from 'date-fns/formatRFC3339';
import { isValid } from 'date-fns/isValid';
import { parseISO } from 'date-fns/parseISO';
import { memoize } from './lazy';

/** Gives the calendar day as `YYYY-MM-DD`, which sorts as text. Without a `zone`, the machine's is used. */

export function dayIn(moment: Date, zone: string | undefined): string {
  return formatISO(inZone(moment, zone), { representation: 'date' });
}

/** Gives an RFC 3339 timestamp. Its milliseconds put the entries of different files in order. */
export function timestampIn(moment: Date, zone: string | undefined): string {
  return formatRFC3339(inZone(moment, zone), { fractionDigits: 3 });
}

/** Gives the moment at which a day starts, in epoch milliseconds. */
export function startOfDayIn(day: string, zone: string | undefined): number {
  const local = parseISO(day);
  return zone
    ? new TZDateMini(local.getFullYear(), local.getMonth(), local.getDate(), zone).getTime()
    : local.getTime();
}

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && isValid(parseISO(text));
}

export function dayAfter(day: string, days: number): string {
  return formatISO(addDays(parseISO(day), days), { representation: 'date' });
}

/** Splits a timestamp into day and time in this device's zone. A plain day has no time. */
export function localDayAndTime(at: string): { day: string; time?: string } {
  if (isDay(at)) return { day: at };
  const local = formatISO(parseISO(at));
  return { day: local.slice(0, 10), time: local.slice(11, 16) };
}

/** Remembered, because every reading of the route map asks, and building a format is slow. */
export const isTimeZone = memoize((name): boolean => {
  try {
    new Intl.DateTimeFormat('en-US', { timeZone: name });
    return true;
  } catch {
    return false;
  }
});

function inZone(moment: Date, zone: string | undefined): Date {
  return zone ? new TZDateMini(moment.getTime(), zone) : moment;
}
