import * as z from 'zod/mini';
import { HOUR } from '../../base/time-units';
import { runJson, scheduleJson } from '../../monitoring/schedules/schedule-json';
import { checkSchedules } from '../../monitoring/schedules/status/check-schedules';
import { isFailing } from '../../monitoring/schedules/status/judge-run';
import type { ScheduleStatus } from '../../monitoring/schedules/status/schedule-status';
import { MOST_COUNTED, type TimelineEntry } from '../../monitoring/schedules/status/timeline';
import { nextRequiredOf } from '../../monitoring/schedules/timing';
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
    const rows = [];
    for (const status of statuses) {
      await context.progress?.('checking', rows.length, statuses.length);
      const { runs, ...schedule } = scheduleJson(status, context);
      const oldest = runs[runs.length - 1]?.at ?? '';
      const isCut =
        runs.filter(({ id }) => id !== null).length >= MOST_RUNS && Date.parse(oldest) > (starts[0] ?? 0);
      const slots = starts.map((from) => {
        const isIn = (at = NaN) => at >= from && at < from + length;
        const entries = status.timeline.flatMap((entry) =>
          entry.state === 'missed'
            ? missedIn(status, entry, from, from + length)
            : isIn(entry.at)
              ? entry
              : [],
        );
        const shown = mostTelling(entries.reverse());
        return {
          count: entries.filter(({ run }) => run).length,
          missed: entries.reduce((sum, { count = 0 }) => sum + count, 0),
          run: shown && runJson(shown, status.schedule, context),
          /** Whether idle runs may have gone unlogged in it. */
          isSilent:
            from <= start &&
            status.timeline.some(({ at, run }) => at < from && (run?.silentUntil ?? 0) > from),
          due: isIn(status.nextDue) ? schedule.nextRun : null,
        };
      });
      rows.push({ schedule, slots, knownFrom: isCut ? oldest : null });
    }
    return { starts, present: pastSlots, rows };
  },
});

/** The part of a stretch of missed runs that was due in one slot. */
function missedIn(
  { schedule: { timing } }: ScheduleStatus,
  stretch: TimelineEntry,
  from: number,
  to: number,
) {
  const { at, until = at } = stretch;
  if (at >= to || until < from) return [];
  const next = nextRequiredOf(timing);
  const firstInSlot = () =>
    timing?.kind === 'interval'
      ? at + Math.ceil((from - at) / timing.length) * timing.length
      : next(from - 1);
  const first = at >= from ? at : firstInSlot();
  let count = 0;
  for (
    let due = first;
    due !== undefined && due < to && due <= until && count < MOST_COUNTED;
    due = next(due)
  )
    count++;
  return first !== undefined && count > 0 ? [{ ...stretch, at: first, count }] : [];
}

/** The entry that represents a slot: a failure, else a late run, else the newest. `entries` are newest first. */
function mostTelling(entries: readonly TimelineEntry[]): TimelineEntry | undefined {
  return (
    entries.find(({ state }) => isFailing(state)) ??
    entries.find(({ state }) => state === 'late') ??
    entries[0]
  );
}
