import { isCron } from '../schedule';

const FIELDS = [
  { first: 0, last: 59 },
  { first: 0, last: 23 },
  { first: 1, last: 31 },
  { first: 1, last: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec' },
  { first: 0, last: 6, names: 'sun mon tue wed thu fri sat' },
];

/** An expression of Python's croniter as croner takes it, if there is one. */
export function fromCroniter(expression: string): string | undefined {
  // To croniter a sixth field is the seconds.
  const cron = expression.replace(/^((?:\S+\s+){4}\S+)\s+\S+$/, '$1');
  const unwrapped = cron.split(/\s+/).map((field, at) => field.replace(/[^,]+/g, (part) => unwrap(part, at)));
  return [cron, unwrapped.join(' ')].find(isCron);
}

/** Not with a step: croniter's own count across the end is uneven, and a guess would raise false alarms. */
function unwrap(part: string, at: number): string {
  const [field, ends] = [FIELDS[at], /^(\w+)-(\w+)$/.exec(part.toLowerCase())];
  if (!field || !ends) return part;
  const { first, last, names = '' } = field;
  const [from = NaN, to = NaN] = ends.slice(1).map((end) => {
    const place = names.split(' ').indexOf(end);
    // Sunday is also 7.
    return place >= 0 ? first + place : last === 6 && end === '7' ? 0 : Number(end);
  });
  const range = (low: number, high: number) => (low === high ? `${low}` : `${low}-${high}`);
  if (from > to) return `${range(from, last)},${range(first, to)}`;
  return from < to ? range(from, to) : part;
}
