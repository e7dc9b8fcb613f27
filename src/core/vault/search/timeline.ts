import { memoize } from '../../base/lazy';
import { dayAfter } from '../../base/text/time';
import { comparablePath, isWithin } from '../../base/vault/paths';
import type { DayRange } from '../../markdown/health/written-dates';
import { dailyNotesOf, DEFAULT_DAILY_FORMAT } from '../config/daily-notes';
import type { Context } from '../context';
import type { SearchNote } from './search-note';

/** Both days count. */
export interface Period {
  readonly since?: string | undefined;
  readonly until?: string | undefined;
}

/** A note's first day in the period, if it has one there. */
export type Timeline = (note: SearchNote) => string | undefined;

export function timelineOf(context: Context, { since = '0', until = '9' }: Period): Timeline {
  const dailyDayOf = dailyDays(context);
  // Within one month, a range is all of that month. Otherwise it is the two ways to read 01/02/2026.
  const candidatesIn = ({ earliest, latest }: DayRange) =>
    earliest.slice(0, 7) === latest.slice(0, 7) && earliest < since && since <= latest
      ? [since]
      : [earliest, latest];
  return (note) => {
    const daily = dailyDayOf(note.path);
    const days = daily ? [daily] : note.days.flatMap(candidatesIn);
    return days.filter((day) => since <= day && day <= until).sort()[0];
  };
}

/** Names are looked up among those of the years that they mention, so they are read just as `daily` writes them. */
function dailyDays({ control, dayNames }: Context): (path: string) => string | undefined {
  const { folder, format } = dailyNotesOf(control);
  // Such a name is read like any other note's.
  if (format === DEFAULT_DAILY_FORMAT) return () => undefined;
  const daysByName = memoize((year) => {
    const days = new Map<string, string>();
    for (let day = `${year}-01-01`; day.startsWith(year); day = dayAfter(day, 1))
      days.set(comparablePath(dayNames.format(day, format)), day);
    return days;
  });
  const years = /YYYY|gggg/i.test(format) ? /(?=((?:19|20)\d\d))/g : /(?=(\d\d))/g;
  return (path) => {
    if (!isWithin(comparablePath(path), comparablePath(folder))) return undefined;
    const name = path.slice(folder === '' ? 0 : folder.length + 1, -'.md'.length);
    if (!/\d/.test(name) || !dayNames.matches(name, format)) return undefined;
    for (const [, year = ''] of name.matchAll(years)) {
      const day = daysByName(year.padStart(4, '20')).get(comparablePath(name));
      if (day) return day;
    }
    return undefined;
  };
}
