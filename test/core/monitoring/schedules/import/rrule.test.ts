import { expect, it } from 'vitest';
import { readRrule } from '../../../../../src/core/monitoring/schedules/import/codex/rrule';

const MADE = Date.parse('2026-12-25T10:00:00+08:00');

it.each([
  ['FREQ=WEEKLY;BYDAY=FR;BYHOUR=18;BYMINUTE=0', { cron: '0 18 * * 5' }],
  ['rrule:freq=daily;byhour=08,20;byminute=05;bysecond=0', { cron: '5 8,20 * * *' }],
  ['FREQ=MONTHLY;BYMONTHDAY=1,15;BYHOUR=9;BYMINUTE=0', { cron: '0 9 1,15 * *' }],
  ['FREQ=HOURLY;BYMINUTE=30;BYDAY=MO,TU', { cron: '30 * * * 1,2' }],
  ['DTSTART:20261223T070000\nRRULE:FREQ=WEEKLY', { cron: '0 7 * * 3' }],
  ['DTSTART:20261223T070000\nRRULE:FREQ=YEARLY', { cron: '0 7 23 12 *' }],
  ['FREQ=MINUTELY;INTERVAL=30', { every: '30m' }],
  ['FREQ=HOURLY;INTERVAL=6;BYMINUTE=0;BYDAY=SU,MO,TU,WE,TH,FR,SA', { every: '6h' }],
  ['FREQ=DAILY;COUNT=1;BYHOUR=9;BYMINUTE=0', { at: '2026-12-26T09:00:00+08:00' }],
  [
    'DTSTART;TZID=Europe/Paris:20270110T112000\nRRULE:FREQ=DAILY;COUNT=1',
    { at: '2027-01-10T11:20:00+01:00' },
  ],
  ['DTSTART:20270110T112000Z RRULE:FREQ=MINUTELY;COUNT=1', { at: '2027-01-10T11:20:00Z' }],
  ['FREQ=WEEKLY;INTERVAL=2;BYDAY=MO;BYHOUR=9;BYMINUTE=0', {}],
  ['FREQ=MONTHLY;BYDAY=1MO;BYHOUR=9;BYMINUTE=0', {}],
  ['FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13;BYHOUR=9;BYMINUTE=0', {}],
  ['FREQ=MONTHLY;BYMONTHDAY=-1;BYHOUR=9;BYMINUTE=0', {}],
  ['FREQ=DAILY;BYHOUR=9;BYMINUTE=0;UNTIL=20270101T000000Z', {}],
  ['FREQ=DAILY;BYHOUR=9;BYMINUTE=0;COUNT=10', {}],
  ['FREQ=DAILY;BYHOUR=25;BYMINUTE=0', {}],
  ['FREQ=WEEKLY;BYHOUR=9;BYMINUTE=0', {}],
  ['', {}],
])('reads the rule %j as %j', (rule, timing) => {
  expect(readRrule(rule, 'Asia/Shanghai', MADE).timing).toEqual(timing);
});
