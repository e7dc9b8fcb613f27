import { isDay, isTimeZone } from '../../../base/time';
import { momentIn } from '../../../monitoring/schedules/timing';
import type { Context } from '../../../vault/context';
import { wallTime } from '../clock-time';
import { badInput } from './pages';

/**
 * Reads a time as `YYYY-MM-DD` or `YYYY-MM-DDTHH:mm` in the vault's zone, which sorts correctly as text. A time without
 * an offset is in `zone`, else in the vault's zone, and a time without a date is on `day`.
 */
export function readTime(
  context: Context,
  where: string,
  day: string,
  text: string,
  zone?: string | null,
): string {
  if (isDay(text)) return text;
  const full = /^\d\d?:\d\d$/.test(text) ? `${day}T${text.padStart(5, '0')}` : text;
  const moment = momentIn(full, zone && isTimeZone(zone) ? zone : context.control.policy.timezone);
  if (moment === undefined)
    throw badInput(
      where,
      `"${text}" is no date or time like 2026-12-24, 09:30 or 2026-12-24T09:30:00+08:00.`,
    );
  return wallTime(context, new Date(moment)).slice(0, 16);
}
