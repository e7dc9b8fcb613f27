import type { Context } from '../../../vault/context';
import { loadSchedules, type ScheduleSet } from '../load-schedules';
import { loadRunHistory } from '../runs/run-history';
import { openAlarms, type Alarm } from './alarms';
import { judgeSchedule, type ScheduleStatus } from './schedule-status';
import { loadSchedulerStatuses } from './scheduler-status';

/** The current status of all schedules. */
export interface ScheduleReport {
  readonly statuses: readonly ScheduleStatus[];
  /** The alarms that the person has not acknowledged, the oldest first. */
  readonly alarms: readonly Alarm[];
  readonly unreadable: ScheduleSet['unreadable'];
}

/**
 * Works out every schedule's status and writes nothing. `runCount` loads more runs than a status needs, for a longer
 * timeline.
 */
export async function checkSchedules(context: Context, runCount?: number): Promise<ScheduleReport> {
  const [{ schedules, unreadable }, schedulers] = await Promise.all([
    loadSchedules(context),
    loadSchedulerStatuses(context),
  ]);
  const statuses = [];
  for (const schedule of schedules) {
    await context.progress?.('checking', statuses.length, schedules.length);
    const history = await loadRunHistory(context, schedule, runCount);
    statuses.push(await judgeSchedule(context, schedule, history, schedulers));
  }
  await context.progress?.('checking', schedules.length, schedules.length);
  return { statuses, alarms: await openAlarms(context, statuses, [...schedulers.values()]), unreadable };
}
