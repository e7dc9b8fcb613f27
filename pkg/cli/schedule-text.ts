import type { AlarmJson } from '../../src/core/monitoring/schedules/schedule-json';
import { en } from '../../src/locales/en';

export function alarmLines(alarms: readonly AlarmJson[]): string[] {
  if (alarms.length === 0) return [];
  return [
    '',
    `Failing schedules (${alarms.length}):`,
    ...alarms.map(({ name, reason, check }) => `  ${name}: ${reason} ${en.schedules.check[check]}`),
  ];
}
