import { expect, it } from 'vitest';
import { listSchedules } from '../../../../src/core/monitoring/schedules/operations';
import { isFailing } from '../../../../src/core/monitoring/schedules/status/judge-run';
import { playMonth } from '../../../support/simulated-month';

const IN_HISTORY = { skip: 'missed', lie: 'unverified', empty: 'unverified', hang: 'stuck' };

it.each([
  ['go back', '2026-10-17T06:00:00Z', 20_261],
  ['go forward', '2027-02-27T07:00:00Z', 20_272],
])(
  'a month in which the clocks %s raises an alarm for every fault, and no other',
  { tags: 'soak' },
  async (_, start, seed) => {
    const found = new Set();
    let checks = 0;
    const { vault, jobs } = await playMonth({
      start: Date.parse(start),
      seed,
      async check({ vault, wrong, isDown, when }) {
        const { schedules, alarms } = await vault.person(listSchedules);
        const raised = alarms.flatMap((alarm) =>
          alarm.schedules.map((id) => [schedules.find((each) => each.id === id).name, alarm.state]),
        );
        const settled = (pairs) =>
          Object.fromEntries(pairs.filter(([name, state]) => state && wrong[name] !== 'open'));
        expect(settled(raised), when).toEqual(settled(Object.entries(wrong)));
        expect(alarms.filter((alarm) => alarm.schedules.length === 0)).toEqual([]);
        const ofOutage = alarms.filter(
          ({ owner, state }) => isDown && owner !== 'cron' && state === 'missed',
        );
        expect(ofOutage.length, when).toBeLessThan(2);
        for (const { name, state } of ofOutage) found.add(`${name} ${state}`);
        for (const [, state] of raised) found.add(state);
        checks++;
      },
    });
    expect([...found].sort()).toEqual(['failed', 'gone', 'hermes missed', 'missed', 'stuck', 'unverified']);
    expect(checks).toBeGreaterThan(120);

    // At the end the history still holds each fault, as far back as it goes, and besides them only the outage.
    const { schedules } = await vault.person(listSchedules);
    for (const { name, home, injected } of jobs) {
      const marks = schedules.find((each) => each.name === name).runs.toReversed();
      const from = Date.parse(marks[0].at) - 60_000;
      const isOutage = ({ state, at }) =>
        home &&
        state === 'missed' &&
        Math.abs((Date.parse(at) - Date.parse(start)) / 86_400_000 - 20.6) < 0.7;
      const kept = injected.filter(({ fault, at }) => at >= from && !(home && fault === 'hang'));
      expect(
        marks.filter((mark) => isFailing(mark.state) && !isOutage(mark)).map(({ state }) => state),
        name,
      ).toEqual(kept.map(({ fault }) => IN_HISTORY[fault] ?? 'failed'));
    }
    expect(new Set(jobs.flatMap(({ injected }) => injected.map(({ fault }) => fault))).size).toBe(7);
  },
);
