import { needsYear } from '../needs-year';

/** Writes `2026-12-05` as 2026年12月5日. Any other text stays as it is. */
export function day(text: string): string {
  return text.replace(/^(\d{4})-0?(\d+)-0?(\d+)$/, '$1年$2月$3日');
}

export function weekday(text: string): string {
  return `周${'日一二三四五六'.charAt(new Date(`${text}T12:00`).getDay())}`;
}

/** Writes a timestamp in this device's time zone. */
export function time(at: string): string {
  const date = new Date(at);
  const clock = [date.getHours(), date.getMinutes()].map((part) => String(part).padStart(2, '0')).join(':');
  return `${needsYear(at) ? `${date.getFullYear()}年` : ''}${date.getMonth() + 1}月${date.getDate()}日 ${clock}`;
}
