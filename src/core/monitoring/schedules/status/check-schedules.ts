import type { Phrase } from '../../../../locales/catalogue';
import type { Context } from '../../../vault/context';
import { dismissalKey, isInForce, loadDismissals } from '../../dismissals';
import { loadSchedules, type ScheduleSet } from '../load-schedules';
import { scheduleStatusOf, type ProblemLayer, type ScheduleStatus } from './schedule-status';
import { isDead, loadSchedulerStatuses, type StoredSchedulerStatus } from './scheduler-status';
import { isUntraceableOneOff, type ScheduleState } from './timeline';

/** Acknowledgements are kept among the dismissed findings, under this name. */
export const ALARM_RULE = 'schedule';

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
    statuses.push(
      await scheduleStatusOf(context, schedule, schedulers.get(schedule.origin?.source ?? ''), runCount),
    );
  }
  await context.progress?.('checking', schedules.length, schedules.length);
  const alarms = alarmsOf(statuses, schedulers.values());
  const dismissals = alarms.length > 0 ? await loadDismissals(context) : undefined;
  const isOpen = ({ path, key }: Alarm) => {
    const dismissal = dismissals?.get(dismissalKey({ rule: ALARM_RULE, path, subject: key }));
    return !dismissal || !isInForce(dismissal, '');
  };
  return { statuses, alarms: alarms.filter(isOpen), unreadable };
}

/** An Inbox item about a schedule or a scheduler. An acknowledgement identifies it by `path` and `key`. */
export interface Alarm {
  readonly path: string;
  readonly key: string;
  /** The schedule's name, or the scheduler's when the problem affects all of its jobs. */
  readonly name: string;
  readonly owner: string;
  readonly state: ScheduleState;
  readonly reason: Phrase;
  readonly layer: ProblemLayer;
  readonly since: number;
  /** The ids of the schedules that it stands for. */
  readonly schedules: readonly string[];
}

/**
 * Lists the alarms, the oldest first. A dead scheduler, or one that lost several jobs at once, raises one alarm and not
 * one for each job.
 */
function alarmsOf(statuses: readonly ScheduleStatus[], schedulers: Iterable<StoredSchedulerStatus>): Alarm[] {
  const groups = new Map<string, ScheduleStatus[]>();
  for (const status of statuses.filter(({ problem }) => problem)) {
    const { schedule, state } = status;
    const key = state === 'missed' || state === 'gone' ? `${state} ${schedulerOf(status)}` : schedule.id;
    groups.set(key, [...(groups.get(key) ?? []), status]);
  }
  const ofJobs = [...groups.values()].flatMap((group) => {
    const shared = group.filter((each) => sharesCause(each, group, statuses));
    return [
      ...alarmOfScheduler(shared),
      ...group.filter((each) => !shared.includes(each)).flatMap(alarmOfJob),
    ];
  });
  return [...[...schedulers].flatMap(alarmOfJobList), ...ofJobs].sort((a, b) => a.since - b.since);
}

function schedulerOf({ scheduler, schedule }: ScheduleStatus): string {
  return scheduler?.installation ?? schedule.owner;
}

function sharesCause(
  status: ScheduleStatus,
  group: readonly ScheduleStatus[],
  all: readonly ScheduleStatus[],
): boolean {
  const { scheduler, state } = status;
  if (state === 'gone') return group.length > 1;
  if (state !== 'missed' || isUntraceableOneOff(status.schedule)) return false;
  if (scheduler?.heartbeat !== undefined) return isDead(scheduler);
  // Without a heartbeat, a scheduler counts as down when several jobs were missed and none of its jobs has run since.
  const runs = all
    .filter((each) => schedulerOf(each) === schedulerOf(status))
    .flatMap(({ timeline }) => timeline.filter(({ run }) => run));
  const unanswered = group.filter(({ problem }) => runs.every(({ at }) => at < (problem?.since ?? 0)));
  return unanswered.length > 1 && unanswered.includes(status);
}

function alarmOfJob({
  schedule: { id, path, name, owner },
  state,
  reason,
  problem,
}: ScheduleStatus): Alarm[] {
  return problem ? [{ ...problem, path, name, owner, state, reason, schedules: [id] }] : [];
}

function alarmOfScheduler(shared: readonly ScheduleStatus[]): Alarm[] {
  const [first] = shared.flatMap(alarmOfJob).sort((a, b) => a.since - b.since);
  if (!first) return [];
  const names = shared.map(({ schedule }) => schedule.name);
  const reason: Phrase = ({ schedules: { reasons } }) =>
    first.state === 'gone' ? reasons.manyGone(names) : reasons.schedulerDown(names);
  return [
    {
      ...first,
      name: first.owner.split('/')[0] ?? '',
      reason,
      schedules: shared.map(({ schedule }) => schedule.id),
    },
  ];
}

function alarmOfJobList({ path, name, error, failedAt, readAt, checkedAt }: StoredSchedulerStatus): Alarm[] {
  if (!error) return [];
  const reason: Phrase = (t) => t.schedules.reasons.registry(error);
  const key = `unreadable ${failedAt ?? readAt ?? 0}`;
  return [
    {
      path,
      key,
      name,
      owner: name,
      state: 'failed',
      reason,
      layer: 'scheduler',
      since: failedAt ?? readAt ?? checkedAt,
      schedules: [],
    },
  ];
}
