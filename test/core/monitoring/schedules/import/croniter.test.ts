import { expect, it } from 'vitest';
import { fromCroniter } from '../../../../../src/core/monitoring/schedules/import/hermes/job';

it.each([
  ['0 22-2 * * *', '0 22-23,0-2 * * *'],
  ['0 9 * * fri-mon', '0 9 * * 5-6,0-1'],
  ['0 9 * * 6-0', '0 9 * * 6,0'],
  ['0 9 * * 7-2', '0 9 * * 0-2'],
  ['55-5,30 9 28-3 NOV-Feb * 0', '55-59,0-5,30 9 28-31,1-3 11-12,1-2 *'],
  ['0 9 * * MON-FRI', '0 9 * * MON-FRI'],
  ['0 22-2/2 * * *', undefined],
  ['0 25-2 * * *', undefined],
  ['', undefined],
])('reads croniter’s %j as %j', (expression, cron) => expect(fromCroniter(expression)).toBe(cron));
