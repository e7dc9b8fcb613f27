import { expect, it } from 'vitest';
import { PERIODS, showTimeline } from '../../../../src/core/app/views/timeline';
import { acknowledgeAlarm, listSchedules } from '../../../../src/core/monitoring/schedules/operations';
import { expectedSlots, HOUR, playPlantedMonth } from '../../../support/planted-month';

const SEED = Number(process.env.TEST_SEED ?? 1);

it(
  'a month on two devices raises one alarm for each planted fault, and no other',
  { tags: 'soak', timeout: 900_000 },
  async () => {
    const [keys, acknowledged] = [new Map(), new Set()];
    const { vault, jobs, planted, outage, end } = await playPlantedMonth({
      seed: 20_260 + SEED,
      async look({ device, jobs, random, when }) {
        const { schedules, alarms, unreadable } = await device.person(listSchedules);
        const jobsOf = (alarm) =>
          alarm.schedules.map((id) =>
            jobs.find(({ name }) => name === schedules.find((each) => each.id === id).name),
          );
        const raised = alarms.flatMap((alarm) => jobsOf(alarm).map((job) => ({ job, alarm })));
        const isDue = (job) =>
          job.trouble &&
          !acknowledged.has(job.trouble) &&
          (!job.isUnsettled || raised.some((each) => each.job === job));
        expect(raised.map(({ job, alarm }) => `${job.name} ${alarm.state}`).sort(), when).toEqual(
          jobs
            .filter(isDue)
            .map(({ name, trouble }) => `${name} ${trouble.state}`)
            .sort(),
        );
        expect([unreadable, alarms.filter((alarm) => alarm.schedules.length === 0)], when).toEqual([[], []]);

        for (const { job, alarm } of raised) {
          expect(alarm.reason, when).toContain(job.trouble.cause);
          const own = alarm.schedules.length === 1 ? [alarm.key] : [];
          keys.set(job.trouble, new Set([...(keys.get(job.trouble) ?? []), ...own]));
        }
        for (const alarm of alarms.filter(() => random() < 0.6)) {
          await device.person(acknowledgeAlarm, alarm);
          for (const { trouble } of jobsOf(alarm)) acknowledged.add(trouble);
        }
      },
    });
    expect(planted.filter((fault) => !keys.has(fault) || keys.get(fault).size > 1)).toEqual([]);
    expect([...new Set(planted.map(({ kind }) => kind))].sort().join()).toBe(
      'clock,disk full,hang,network blip,nothing,other writer,outage,skip,touch,undone',
    );
    expect(acknowledged.size).toBeGreaterThan(planted.length / 2);

    vault.setNow(new Date(end).toISOString());
    for (const [period, { slotHours }] of Object.entries(PERIODS)) {
      const length = slotHours * HOUR;
      const { starts, rows } = await vault.person(showTimeline, {
        period,
        start: end - ((end + 8 * HOUR) % length),
      });
      for (const job of jobs) {
        const { slots } = rows.find(({ schedule }) => schedule.name === job.name);
        expect(
          slots.map(({ run, count, missed }) => ({ state: run?.state, count, missed })),
          `${job.name} by ${period}`,
        ).toMatchObject(expectedSlots(job, starts, length, outage));
      }
    }
    expect(Math.min(planted.length, acknowledged.size)).toBeGreaterThan(0);
  },
);
