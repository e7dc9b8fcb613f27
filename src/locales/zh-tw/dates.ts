export { day, time } from '../zh/dates';

export function weekday(text: string): string {
  return `週${'日一二三四五六'.charAt(new Date(`${text}T12:00`).getDay())}`;
}
