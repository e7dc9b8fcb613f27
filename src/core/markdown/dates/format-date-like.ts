import { timestampIn } from '../../base/time';

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const YEAR_FIRST = /^(\[\[)?\d{4}([-/.年] ?)(\d\d?)([-/.月] ?)(\d\d?)(?!\d)/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2\d{4}(?!\d)/;
const IN_WORDS =
  /^(?:[A-Z][a-z]+,? )?(?:[A-Z][a-z]+ \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? [A-Z][a-z]+),? \d{4}/;
const TIME = /^((?:日|,)?[T ])(\d\d?):\d\d(:\d\d)?(\.\d+)?( ?[ap]m)?(Z|[+-]\d\d:?\d\d)?$/i;

type Parts = Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'fraction' | 'offset', string>;

/**
 * Writes `now` in the same format as the date in `value`. Gives undefined when the format is ambiguous, as with
 * 01/02/2026, because an old date does less harm than a wrong one.
 */
export function formatDateLike(
  value: unknown,
  now: Date,
  zone: string | undefined,
): string | number | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const text = String(value);
  const parts = partsOf(timestampIn(now, text.endsWith('Z') ? 'UTC' : zone));
  const fresh = /^\d+$/.test(text) ? formatDigitsLike(text, parts, now) : formatTextLike(text, parts);
  return fresh !== undefined && typeof value === 'number' ? Number(fresh) : fresh;
}

function partsOf(timestamp: string): Parts {
  const [year = '', month = '', day = '', hour = '', minute = '', second = '', fraction = ''] =
    timestamp.split(/\D/);
  return {
    year,
    month,
    day,
    hour,
    minute,
    second,
    fraction,
    offset: timestamp.slice(23).replace('Z', '+00:00'),
  };
}

function formatDigitsLike(digits: string, { year, month, day, hour, minute, second }: Parts, now: Date) {
  if (/^1\d{9}(?:\d{3})?$/.test(digits)) return String(now.getTime()).slice(0, digits.length);
  const isCompact = /^20\d{6}(?:\d{4}|\d{6})?$/.test(digits);
  return isCompact ? [year, month, day, hour, minute, second].join('').slice(0, digits.length) : undefined;
}

function formatTextLike(text: string, parts: Parts): string | undefined {
  const [old = '', fresh] = formatDayLike(text, parts) ?? [];
  const rest = text.slice(old.length);
  if (fresh === undefined || ['', '日', ']]'].includes(rest)) return fresh && fresh + rest;

  const [, lead, oldHour = '', seconds, fraction, half, offset] = TIME.exec(rest) ?? [];
  if (lead === undefined) return undefined;
  const hour = Number(parts.hour);
  const shown = String(half ? hour % 12 || 12 : hour);
  const freshHalf = half?.replace(/[ap]/, hour < 12 ? 'a' : 'p').replace(/[AP]/, hour < 12 ? 'A' : 'P');
  return [
    `${fresh}${lead}${shown.padStart(half && !oldHour.startsWith('0') ? 1 : oldHour.length, '0')}:${parts.minute}`,
    seconds && `:${parts.second}`,
    fraction && `.${parts.fraction}`.padEnd(fraction.length, '0').slice(0, fraction.length),
    freshHalf,
    offset && (offset === 'Z' ? offset : offset.includes(':') ? parts.offset : parts.offset.replace(':', '')),
  ].join('');
}

/** Gives the day that the text starts with, and today's in the same format. */
function formatDayLike(text: string, { year, month, day }: Parts): [old: string, fresh: string] | undefined {
  const padded =
    (...samples: string[]) =>
    (part: string) =>
      samples.some((sample) => sample.length === 1) ? String(Number(part)) : part;

  const [first, open = '', afterYear, oldMonth = '', afterMonth, oldDay = ''] = YEAR_FIRST.exec(text) ?? [];
  if (first) {
    const pad = padded(oldMonth, oldDay);
    return [first, `${open}${year}${afterYear}${pad(month)}${afterMonth}${pad(day)}`];
  }
  const [last, a = '', mark = '', b = ''] = YEAR_LAST.exec(text) ?? [];
  if (last) {
    const order = Number(a) > 12 || mark === '.' ? [day, month] : Number(b) > 12 ? [month, day] : undefined;
    return order && [last, [...order.map(padded(a, b)), year].join(mark)];
  }
  const [words] = IN_WORDS.exec(text) ?? [];
  const weekday = new Date(`${year}-${month}-${day}T00:00Z`).getUTCDay();
  let isKnown = true;
  const fresh = words?.replace(
    /\d{4}|(\d\d?)(st|nd|rd|th)?|[A-Z][a-z]+/g,
    (word, digits?: string, suffix?: string) => {
      if (digits)
        return (digits.startsWith('0') ? day : Number(day)) + (suffix ? ordinalSuffix(Number(day)) : '');
      if (/^\d/.test(word)) return year;
      const names = [MONTHS, WEEKDAYS].find((list) => list.some((name) => name.startsWith(word)));
      isKnown &&= names !== undefined;
      const name = names?.[names === MONTHS ? Number(month) - 1 : weekday] ?? word;
      return names?.includes(word) ? name : name.slice(0, 3);
    },
  );
  return words && fresh && isKnown ? [words, fresh] : undefined;
}

function ordinalSuffix(day: number): string {
  return (day < 11 || day > 13 ? ['th', 'st', 'nd', 'rd'][day % 10] : undefined) ?? 'th';
}
