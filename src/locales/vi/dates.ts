import { needsYear } from '../needs-year';
import { clockTime } from '../when';

const WEEKDAYS = ['Chủ Nhật', 'Thứ Hai', 'Thứ Ba', 'Thứ Tư', 'Thứ Năm', 'Thứ Sáu', 'Thứ Bảy'];

const dayOfWeek = (text: string) => new Date(`${text}T12:00`).getDay();

/** Writes `2026-12-05` as 05/12/2026. Any other text stays as it is. */
export function day(text: string): string {
  return text.replace(/^(\d{4})-(\d\d)-(\d\d)$/, '$3/$2/$1');
}

export function dayAndMonth(date: Date): string {
  return [date.getDate(), date.getMonth() + 1].map((part) => String(part).padStart(2, '0')).join('/');
}

/** Sunday is 0. */
export function weekdayName(index: number): string {
  return WEEKDAYS[index] ?? '';
}

export function weekday(text: string): string {
  return weekdayName(dayOfWeek(text));
}

export function shortWeekday(text: string): string {
  const index = dayOfWeek(text);
  return index === 0 ? 'CN' : `T${index + 1}`;
}

/** Writes a timestamp in this device's time zone. The time of day comes first. */
export function time(at: string): string {
  const date = new Date(at);
  return `${clockTime(date.getTime())} ${dayAndMonth(date)}${needsYear(at) ? `/${date.getFullYear()}` : ''}`;
}
