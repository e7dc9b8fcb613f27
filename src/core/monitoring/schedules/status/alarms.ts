import type { Phrase } from '../../../../locales/catalogue';
import { addTo } from '../../../base/groups';
import { textHash } from '../../../base/hash';
import type { Context } from '../../../vault/context';
import { causeOfFailure } from '../runs/run-output';
import { isCoveredByOld, loadAcknowledgements, subjectOf, type Acknowledgements } from './acknowledgements';
import type { Problem, ScheduleStatus } from './schedule-status';
import { isDead, type StoredSchedulerStatus } from './scheduler-status';
import { isUntraceableOneOff } from './timeline';

/** An Inbox item about a schedule or a scheduler. Its `key` changes whenever it comes to stand for another problem. */
export interface Alarm extends Problem {
  readonly path: string;
  /** The schedule's name, or the scheduler's when the problem affects several of its jobs. */
  readonly name: string;
  readonly owner: string;
  /** The ids of the schedules that it stands for. */
  readonly schedules: readonly string[];
  /** What acknowledging it covers: one subject for each problem. */
  readonly subjects: readonly string[];
}

interface Trouble {
  readonly status: ScheduleStatus;
  readonly problem: Problem;
  /** Shared by the troubles that come of one scheduler having stopped, or having lost its jobs. */
  readonly group?: string;
}

/**
 * Lists the alarms that the person has not acknowledged, the oldest first. A schedule has one at a time. A scheduler
 * that has stopped, or lost several jobs at once, raises one and not one for each job.
 */
export async function openAlarms(
  context: Context,
  statuses: readonly ScheduleStatus[],
  schedulers: readonly StoredSchedulerStatus[],
): Promise<Alarm[]> {
  const troubles = statuses.flatMap((status) =>
    status.problems.map((problem) => ({ status, problem, group: groupOf(status, problem, statuses) })),
  );
  if (troubles.length === 0 && !schedulers.some(({ error }) => error)) return [];
  const acknowledged = await loadAcknowledgements(context);
  const isKnown = await acknowledgementTest(context, acknowledged, troubles, statuses);

  const groups = new Map<string, Trouble[]>();
  const seen = new Set<ScheduleStatus>();
  for (const trouble of troubles.filter((each) => !isKnown(each))) {
    const key = trouble.group ?? trouble.status.schedule.id;
    if (!seen.has(trouble.status)) addTo(groups, key, trouble);
    seen.add(trouble.status);
  }
  const ofLists = schedulers.flatMap((scheduler) => alarmOfJobList(scheduler, acknowledged));
  return [...ofLists, ...[...groups.values()].flatMap(alarmOfJobs)].sort((a, b) => a.since - b.since);
}

async function acknowledgementTest(
  context: Context,
  { subjects, old }: Acknowledgements,
  troubles: readonly Trouble[],
  statuses: readonly ScheduleStatus[],
) {
  const coveredAt = new Map<Trouble, number>();
  for (const each of old) {
    // A note that has been renamed since is known by the time in the key.
    const isRenamed = !statuses.some(({ schedule }) => schedule.path === each.path);
    for (const trouble of troubles) {
      const { status, problem } = trouble;
      const isAbout = isRenamed
        ? [problem.key, `${problem.state} ${problem.since}`].includes(each.key)
        : each.path === status.schedule.path;
      if (isAbout && (await isCoveredByOld(context, status, problem, each)))
        coveredAt.set(trouble, each.time);
    }
  }
  return (trouble: Trouble) => {
    const { status, problem, group } = trouble;
    const shownAt = problem.since + (problem.state === 'missed' ? status.schedule.grace : 0);
    // Version 0.2.0 kept the acknowledgement of a whole scheduler under the first of its jobs.
    const wasInGroup = [...coveredAt].some(
      ([other, time]) => group && other.group === group && time >= shownAt,
    );
    return subjects.has(subjectOf(status.schedule.id, problem.key)) || coveredAt.has(trouble) || wasInGroup;
  };
}

function schedulerOf({ scheduler, schedule }: ScheduleStatus): string {
  return scheduler?.installation ?? schedule.owner;
}

function groupOf(status: ScheduleStatus, { state, since }: Problem, all: readonly ScheduleStatus[]) {
  const { scheduler, schedule } = status;
  const group = `${state} ${schedulerOf(status)}`;
  if (state === 'gone') return group;
  if (state !== 'missed' || isUntraceableOneOff(schedule)) return undefined;
  if (scheduler?.heartbeat !== undefined) return isDead(scheduler) ? group : undefined;
  // Without a heartbeat, a scheduler counts as down when none of its jobs has run since.
  const hasRunSince = all.some(
    (each) =>
      schedulerOf(each) === schedulerOf(status) && each.timeline.some(({ run, at }) => run && at >= since),
  );
  return hasRunSince ? undefined : group;
}

function alarmOfJobs(troubles: readonly Trouble[]): Alarm[] {
  const [first] = [...troubles].sort((a, b) => a.problem.since - b.problem.since);
  if (!first) return [];
  const { status, problem, group } = first;
  const { path, name, owner } = status.schedule;
  const schedules = troubles.map(({ status }) => status.schedule);
  const subjects = troubles.map((each) => subjectOf(each.status.schedule.id, each.problem.key));
  const alarm = { ...problem, path, name, owner, schedules: schedules.map(({ id }) => id), subjects };
  const isSeenDead = group && problem.state === 'missed' && status.scheduler && isDead(status.scheduler);
  if (troubles.length === 1 && !isSeenDead) return [alarm];
  const names = schedules.map((each) => each.name);
  const reason: Phrase = ({ schedules: { reasons } }) =>
    problem.state === 'gone' ? reasons.manyGone(names) : reasons.schedulerDown(names);
  const key = `${problem.state} ${textHash(subjects.join())}`;
  return [{ ...alarm, name: owner.split('/')[0] ?? '', reason, key }];
}

function alarmOfJobList(scheduler: StoredSchedulerStatus, { subjects, old }: Acknowledgements): Alarm[] {
  const { path, name, error, failedAt, readAt, checkedAt } = scheduler;
  if (!error) return [];
  const began = `unreadable ${failedAt ?? readAt ?? 0}`;
  const key = `${began} ${textHash(causeOfFailure(error)).slice(0, 8)}`;
  const subject = subjectOf(scheduler.key, key);
  if (subjects.has(subject) || old.some((each) => each.key === began)) return [];
  const reason: Phrase = (t) => t.schedules.reasons.registry(error);
  const since = failedAt ?? readAt ?? checkedAt;
  const problem = { state: 'failed', reason, layer: 'scheduler', since, key } as const;
  return [{ ...problem, path, name, owner: name, schedules: [], subjects: [subject] }];
}
