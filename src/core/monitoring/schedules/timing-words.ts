import { timestampIn } from '../../base/time';
import { HOUR, MINUTE } from '../../base/time-units';
import type { Context } from '../../vault/context';
import type { Timing } from './timing';

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const NICKNAMES: Readonly<Record<string, string>> = {
  '@hourly': '0 * * * *',
  '@daily': '0 0 * * *',
  '@weekly': '0 0 * * 0',
  '@monthly': '0 0 1 * *',
};

/**
 * Puts the everyday timings into words, and shows any other as its expression. A library for all would be a twentieth
 * of `main.js`.
 */
export function timingInWords(timing: Timing | undefined, { t, control }: Context): string {
  const words = t.schedules.timing;
  if (!timing) return words.none;
  if (timing.kind === 'interval') return words.every(timing.length);
  if (timing.kind === 'once')
    return words.once(
      timestampIn(new Date(timing.at), control.policy.timezone).slice(0, 16).replace('T', ' '),
    );

  const expression = timing.expression.toLowerCase();
  const [minute = '', hour = '', day = '', month = '', weekday = ''] = (
    NICKNAMES[expression] ?? expression
  ).split(/\s+/);
  const isEveryDay = day === '*' && month === '*' && weekday === '*';
  if (isEveryDay && hour === '*' && 60 % stepOf(minute) === 0) return words.every(stepOf(minute) * MINUTE);
  if (isEveryDay && /^\d+$/.test(minute) && 24 % stepOf(hour) === 0) return words.every(stepOf(hour) * HOUR);

  const pad = (number: number) => String(number).padStart(2, '0');
  const times = numbersIn(hour).flatMap((each) =>
    numbersIn(minute).map((past) => `${pad(each)}:${pad(past)}`),
  );
  const zone =
    timing.zone === (control.policy.timezone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone)
      ? undefined
      : timing.zone;
  const weekdays = [
    ...new Set(
      numbersIn(weekday.replace(/[a-z]{3}/g, (name) => String(WEEKDAYS.indexOf(name)))).map(
        (each) => each % 7,
      ),
    ),
  ];
  const inWords = () => {
    if (times.length === 0 || times.length > 4 || month !== '*') return undefined;
    if (isEveryDay || (day === '*' && weekdays.length === 7)) return words.daily(times);
    if (day === '*' && weekdays.length > 0) return words.weekly(weekdays, times);
    return weekday === '*' && numbersIn(day).length > 0 ? words.monthly(numbersIn(day), times) : undefined;
  };
  return words.inZone(inWords() ?? words.cron(timing.expression), zone);
}

function stepOf(field: string): number {
  return field === '*' ? 1 : Number(/^\*\/(\d+)$/.exec(field)?.[1]);
}

/** Expands a cron field that lists numbers and ranges. Any other field gives none. */
function numbersIn(field: string): number[] {
  if (!/^\d+(?:[,-]\d+)*$/.test(field)) return [];
  return field.split(',').flatMap((item) => {
    const [first = 0, last = first] = item.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}
