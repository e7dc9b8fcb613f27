import { textHash } from '../../../base/hash';
import { DAY, HOUR } from '../../../base/time-units';
import { idOfName, type Schedule } from '../schedule';
import { isDead, type SchedulerStatus } from '../status/scheduler-status';
import { scheduleIdOf } from './job-note';
import type { FoundJob, JobList, SchedulerSnapshot } from './scheduler-snapshot';

/** A periodic import saves its status well within this time. */
const STILL_IMPORTED = 2 * HOUR;

/** The data that an import matches jobs against. */
export interface ImportState {
  readonly snapshot: SchedulerSnapshot;
  readonly statuses: ReadonlyMap<string, SchedulerStatus>;
  /** The schedules by id, updated as the import goes. */
  readonly schedules: Map<string, Schedule>;
}

export function schedulerKey({ installation, scheduler }: SchedulerSnapshot, owner: string): string {
  return owner === scheduler ? installation : `${installation}-${textHash(owner).slice(0, 6)}`;
}

/**
 * Finds the schedule for a job. A job keeps its note when it moves to another machine or profile, but a copy in a
 * second profile gets its own.
 */
export function scheduleForJob(
  { schedules, snapshot }: ImportState,
  owner: string,
  job: FoundJob,
): Schedule | undefined {
  const same = [...schedules.values()].filter(
    ({ origin }) => origin?.scheduler === snapshot.scheduler && origin.jobId === job.id,
  );
  const hasLeft = (schedule: Schedule) =>
    !snapshot.jobLists.some((each) => each.owner === schedule.owner && (each.error ?? lists(each, job.id)));
  return (
    same.find(({ origin }) => origin?.source === schedulerKey(snapshot, owner)) ??
    same.find((schedule) => schedule.owner === owner) ??
    same.find(hasLeft) ??
    schedules.get(scheduleIdOf(owner, job.id)) ??
    // A note that was written first, as a recipe's is, and then registered under its name.
    [...schedules.values()].find(
      (each) => !each.origin && each.owner === owner && idOfName(each.name) === idOfName(job.name),
    )
  );
}

/** Lists the schedules that a job list no longer has, and that have not moved to another profile. */
export function absentFrom({ schedules, snapshot }: ImportState, jobList: JobList): Schedule[] {
  const notesIn = ({ owner }: JobList) =>
    [...schedules.values()].filter(({ origin }) => origin?.source === schedulerKey(snapshot, owner));
  const hasMoved = (jobId: string) =>
    snapshot.jobLists.some(
      (each) => lists(each, jobId) && !notesIn(each).some(({ origin }) => origin?.jobId === jobId),
    );
  const isThere = (jobId: string) =>
    lists(jobList, jobId) || jobList.unread?.includes(jobId) || hasMoved(jobId);
  return notesIn(jobList).filter(
    ({ origin }) => origin && origin.gone === undefined && !isThere(origin.jobId),
  );
}

/**
 * Whether another installation is importing this schedule. Where a home was copied and both are imported, the two must
 * not take the note from each other in turn.
 */
export function isImportedElsewhere(
  { statuses }: ImportState,
  { id, origin }: Schedule,
  source: SchedulerStatus,
): boolean {
  const holder = origin?.gone === undefined ? statuses.get(origin?.source ?? '') : undefined;
  if (!holder || holder.installation === source.installation) return false;
  const age = source.checkedAt - (holder.readAt ?? 0);
  if (isDead(source) && !isDead(holder)) return age < DAY;
  return (
    age < STILL_IMPORTED && (statuses.get(source.key)?.jobs ?? []).some((job) => job.startsWith(`${id} `))
  );
}

function lists({ jobs }: JobList, jobId: string): boolean {
  return jobs?.some(({ id }) => id === jobId) ?? false;
}
