import type { DayNames } from './ports';

type Moment = (
  text: string,
  pattern: string,
  strict: boolean,
) => { isValid(): boolean; format(pattern: string): string };

export function dayNamesWith(moment: Moment): DayNames {
  return {
    format: (day, pattern) => moment(day, 'YYYY-MM-DD', true).format(pattern),
    matches: (name, pattern) => moment(name, pattern, true).isValid(),
  };
}
