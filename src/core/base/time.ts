import { TZDateMini } from '@date-fns/tz/date/mini';
import { addDays } from 'date-fns/addDays';
import { formatISO } from 'date-fns/formatISO';
import { formatRFC3339 } from 'date-fns/formatRFC3339';
import { isValid } from 'date-fns/isValid';
import { parseISO } from 'date-fns/parseISO';

/** A calendar day is written `YYYY-MM-DD`, and so sorts as text. No `zone` means the machine's. */

export function dayIn(moment: Date, zone: string | undefined): string {
  return formatISO(inZone(moment, zone), { representation: 'date' });
}

/** With milliseconds, which order the entries of writers that do not share a file. */
export function timestampIn(moment: Date, zone: string | undefined): string {
  return formatRFC3339(inZone(moment, zone), { fractionDigits: 3 });
}

/** In epoch milliseconds. */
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

/** A timestamp as this device's clock would show it. One that is only a day has no time. */
export function localDayAndTime(at: string): { day: string; time?: string } {
  if (isDay(at)) return { day: at };
  const local = formatISO(parseISO(at));
  return { day: local.slice(0, 10), time: local.slice(11, 16) };
}

export function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat('en-US', { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

function inZone(moment: Date, zone: string | undefined): Date {
  return zone ? new TZDateMini(moment.getTime(), zone) : moment;
}
