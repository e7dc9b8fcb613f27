import { compareText } from '../../base/paths';
import { toPlainCaseless } from '../../base/text/normalize';

/** The first and last day that a written date may mean, as `YYYY-MM-DD`. They differ for a date such as 01/02/2026. */
export interface DayRange {
  readonly earliest: string;
  readonly latest: string;
}

type Reading = readonly [year: number, month: number, day: number];

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const CHINESE_MONTHS = ['一', '二', '三', '四', '五', '六', '七', '八', '九', '十', '十一', '十二'];

const YEAR_FIRST = /(?:^|\D)(\d{4})\s*[-/._年 ]\s*(\d\d?)\s*[-/._月 ]\s*(\d\d?)(?!\d)/;
const COMPACT = /^\W*((?:19|20)\d\d)(\d\d)(\d\d)(?:\d{4}|\d{6})?(?!\d)/;
const YEAR_LAST = /(?:^|[^\d:])(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?!\d)/;
const MONTH_ONLY = /^(\d{4})\s*[-/年]\s*(\d\d?)\s*月?$/;
const MONTH_NAME = new RegExp(
  `\\b(${MONTHS.join('|')})[a-z]*|(十[一二]?|[一二三四五六七八九])月|tháng (\\d\\d?)`,
);
const TIME = /\d\d?:\d\d(?::\d\d)?(?:\s*(?:gmt|utc)?[+-]\d\d:?\d\d)?/g;

/** Reads a property's value as a date. In a list, such as a history of reviews, the newest date counts. */
export function readDate(value: unknown): DayRange | undefined {
  if (Array.isArray(value)) {
    const dates = value.flatMap((item) => readDate(item) ?? []);
    return dates.sort((a, b) => compareText(b.latest, a.latest))[0];
  }
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const days = readingsOf(toPlainCaseless(String(value)).replace(/\s+/g, ' ').trim())
    .flatMap(dayOf)
    .sort();
  const [earliest, latest] = [days[0], days.at(-1)];
  return earliest && latest ? { earliest, latest } : undefined;
}

function readingsOf(text: string): Reading[] {
  const yearFirst = numbersOf(YEAR_FIRST.exec(text) ?? COMPACT.exec(text));
  if (yearFirst) return [yearFirst];

  if (/^1\d{9}(?:\d{3})?$/.test(text)) {
    const moment = new Date(Number(text.padEnd(13, '0')));
    return [[moment.getUTCFullYear(), moment.getUTCMonth() + 1, moment.getUTCDate()]];
  }
  const yearLast = numbersOf(YEAR_LAST.exec(text));
  if (yearLast) {
    const [a, b, c] = yearLast;
    const year = c < 100 ? 2000 + c : c;
    const readings: Reading[] = [
      [year, a, b],
      [year, b, a],
    ];
    return c < 100 ? [...readings, [2000 + a, b, c]] : readings;
  }
  const monthOnly = numbersOf(MONTH_ONLY.exec(text));
  return monthOnly ? wholeMonth(monthOnly[0], monthOnly[1]) : withMonthName(text);
}

/** The order of the parts varies with the language, but each can be told by its shape. */
function withMonthName(text: string): Reading[] {
  const [name, english, chinese, vietnamese] = MONTH_NAME.exec(text) ?? [];
  if (!name) return [];
  const month = Number(
    vietnamese ?? (english ? MONTHS.indexOf(english) : CHINESE_MONTHS.indexOf(chinese ?? '')) + 1,
  );
  const numbers =
    text
      .replace(name, ' ')
      .replace(TIME, ' ')
      .replace(/thứ \d/, '')
      .match(/\d+/g) ?? [];
  const year = numbers.find((number) => number.length === 4);
  const day = numbers.find((number) => number.length <= 2);
  if (!year) return [];
  return day ? [[Number(year), month, Number(day)]] : wholeMonth(Number(year), month);
}

function wholeMonth(year: number, month: number): Reading[] {
  return [1, lengthOfMonth(year, month)].map((day) => [year, month, day]);
}

function numbersOf(match: RegExpExecArray | null): Reading | undefined {
  return match ? [Number(match[1]), Number(match[2]), Number(match[3])] : undefined;
}

/** Tools write the year 0001 or 1970 where they know no date. */
function dayOf([year, month, day]: Reading): string[] {
  const exists = year > 1970 && month >= 1 && month <= 12 && day >= 1 && day <= lengthOfMonth(year, month);
  return exists ? [`${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`] : [];
}

function lengthOfMonth(year: number, month: number): number {
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}
