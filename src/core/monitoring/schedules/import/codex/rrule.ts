import { isTimeZone } from '../../../../base/time';
import { MINUTE } from '../../../../base/time-units';
import { isCron, momentIn, nextDueOf, toTheSecond } from '../../timing';
import type { TimingFields } from '../scheduler-snapshot';

const WEEKDAYS = ['SU', 'MO', 'TU', 'WE', 'TH', 'FR', 'SA'];
const KNOWN = /^(?:FREQ|INTERVAL|COUNT|WKST|BY(?:SECOND|MINUTE|HOUR|DAY|MONTHDAY|MONTH))$/;
const START = /DTSTART(?:;TZID=([^:\s]{1,200}))?:(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(Z?)/i;

type Rule = Partial<Record<string, string>>;

/**
 * Reads an iCalendar rule as cron, an interval or one time. A rule that is none of those, such as every other week,
 * gets no timing. A single run without a start of its own is counted from `madeAt`.
 */
export function readRrule(
  text: string,
  zone: string,
  madeAt?: number,
): { timing: TimingFields; zone: string } {
  const [start = '', named = '', year, month, day, hour, minute, second, utc] = START.exec(text) ?? [];
  const own = utc ? 'UTC' : named && isTimeZone(named) ? named : zone;
  const parts = [
    ...text
      .replace(start, '')
      .toUpperCase()
      .matchAll(/(?:^|[^A-Z])([A-Z]+)=([^;\s]+)/g),
  ];
  const rule: Rule = Object.fromEntries(parts.map(([, key = '', value]) => [key, value]));
  const startsAt = momentIn(`${year}-${month}-${day}T${hour}:${minute}:${second}`, own);
  const weekday = WEEKDAYS[new Date(`${year}-${month}-${day}`).getUTCDay()];
  const first = { BYMINUTE: minute, BYHOUR: hour, BYMONTHDAY: day, BYMONTH: month, BYDAY: weekday };

  const timing = Object.keys(rule).every((key) => KNOWN.test(key)) ? repeating(rule, first) : {};
  if (!rule.COUNT) return { timing, zone: own };
  const from = startsAt === undefined ? madeAt : startsAt - MINUTE;
  const next = timing.cron && nextDueOf({ kind: 'cron', expression: timing.cron, zone: own });
  const at = rule.COUNT !== '1' ? undefined : next && from ? next(from) : startsAt;
  return { timing: at === undefined ? {} : { at: toTheSecond(at, own) }, zone: own };
}

/** Translates a repeating rule. The fields that it leaves out are taken from its `first` time. */
function repeating(rule: Rule, first: Rule): TimingFields {
  const { FREQ = '', BYMINUTE, BYHOUR, BYMONTHDAY, BYMONTH } = rule;
  const step = Number(rule.INTERVAL ?? 1);
  const BYDAY = WEEKDAYS.every((day) => rule.BYDAY?.split(',').includes(day)) ? '*' : rule.BYDAY;
  const unit = { MINUTELY: 'm', HOURLY: 'h', DAILY: 'd' }[FREQ];
  const isBare = !BYHOUR && !BYMONTHDAY && !BYMONTH && (BYDAY ?? '*') === '*';
  if (!Number.isInteger(step) || step < 1 || step > 3000) return {};
  if (unit && isBare && (step > 1 || !(BYMINUTE ?? first.BYMINUTE) || unit === 'm'))
    return { every: `${step}${unit}` };

  // A field is `*` where the rule repeats at least that often.
  const rank = ['MINUTELY', 'HOURLY', 'DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'].indexOf(FREQ);
  const fields = [
    BYMINUTE ?? (rank < 1 ? '*' : first.BYMINUTE),
    BYHOUR ?? (rank < 2 ? '*' : first.BYHOUR),
    BYMONTHDAY ?? (rank < 4 || BYDAY ? '*' : first.BYMONTHDAY),
    BYMONTH ?? (rank < 5 || BYDAY || BYMONTHDAY ? '*' : first.BYMONTH),
    (BYDAY ?? (rank === 3 ? first.BYDAY : '*'))?.replace(/\b[A-Z]{2}\b/g, (day) =>
      String(WEEKDAYS.indexOf(day)),
    ),
  ];
  const cron = fields.join(' ').replace(/\b0(?=\d)/g, '');
  // Cron takes either of a day of the month and a weekday, where the rule asks for both.
  const fits = rank >= 0 && step === 1 && (fields[2] === '*' || fields[4] === '*');
  return fits && fields.every((field) => /^[\d,*]+$/.test(field ?? '')) && isCron(cron) ? { cron } : {};
}
