import * as z from 'zod/mini';
import { HOUR } from '../../base/time-units';
import { scheduleJson, type RunJson } from '../../monitoring/schedules/schedule-json';
import { checkSchedules } from '../../monitoring/schedules/status/check-schedules';
import { isFailing } from '../../monitoring/schedules/status/timeline';
import { defineOperation } from '../../vault/operation';

/** Each period is cut into slots of so many hours, with a few more after the present one. */
export const PERIODS = {
  day: { slotHours: 1, pastSlots: 24 },
  week: { slotHours: 6, pastSlots: 28 },
} as const;
const SLOTS_AHEAD = 4;
/** Enough for a week of a job that runs twice an hour. It is limited because judging a run takes about 0.3 ms. */
const MOST_RUNS = 340;

export type Period = keyof typeof PERIODS;
export type Timeline = Awaited<ReturnType<typeof showTimeline.run>>;

/** The schedules' runs by time slot. The caller gives `start`, the start of the current slot, by the viewer's clock. */
export const showTimeline = defineOperation({
  name: 'timeline',
  access: 'read',
  input: z.object({ period: z.enum(['day', 'week']), start: z.number() }),
  run: async (context, { period, start }) => {
    const { slotHours, pastSlots } = PERIODS[period];
    const length = slotHours * HOUR;
    const starts = Array.from(
      { length: pastSlots + 1 + SLOTS_AHEAD },
      (_, at) => start + (at - pastSlots) * length,
    );
    const { statuses } = await checkSchedules(context, MOST_RUNS);
    const rows = statuses.map((status) => {
      const { runs, ...schedule } = scheduleJson(status, context);
      const oldest = runs[runs.length - 1]?.at ?? '';
      const isCut =
        runs.filter(({ id }) => id !== null).length >= MOST_RUNS && Date.parse(oldest) > (starts[0] ?? 0);
      const slots = starts.map((from) => {
        const isIn = (at: string | null) =>
          at !== null && Date.parse(at) >= from && Date.parse(at) < from + length;
        const inSlot = runs.filter(({ at }) => isIn(at));
        return {
          count: inSlot.length,
          run: mostTelling(inSlot),
          due: isIn(schedule.nextRun) ? schedule.nextRun : null,
        };
      });
      return { schedule, slots, knownFrom: isCut ? oldest : null };
    });
    return { starts, present: pastSlots, rows };
  },
});

/** The run that represents a slot: a failure, else a late run, else the newest. `runs` are newest first. */
function mostTelling(runs: readonly RunJson[]): RunJson | undefined {
  return runs.find(({ state }) => isFailing(state)) ?? runs.find(({ state }) => state === 'late') ?? runs[0];
}
