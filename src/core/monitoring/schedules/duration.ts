import { toPlainCaseless } from '../../base/text/normalize';
import { DAY, HOUR, MINUTE } from '../../base/time-units';

const UNITS: readonly [RegExp, number][] = [
  [/^(?:|m|mins?|minutes?|分钟?|phút)$/, MINUTE],
  [/^(?:h|hrs?|hours?|小时|giờ)$/, HOUR],
  [/^(?:d|days?|天|ngày)$/, DAY],
  [/^(?:w|weeks?|周|tuần)$/, 7 * DAY],
  [/^(?:s|secs?|seconds?|秒|giây)$/, 1000],
];

/** `90m`, `2 hours` or `1h30m`, in milliseconds. A bare number is minutes. */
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
