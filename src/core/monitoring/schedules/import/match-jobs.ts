import { textHash } from '../../../base/text/hash';
import { DAY, MINUTE } from '../../../base/time-units';
import { idOfName, type Schedule } from '../schedule';
import { isDead, type Source } from '../status/scheduler-status';
import { scheduleIdOf } from './job-note';
import type { FoundJob, Reading, Registry } from './scheduler-snapshot';

/** A periodic import writes its source well within this. */
const STILL_IMPORTED = 30 * MINUTE;

/** What an import has to go by. */
export interface Known {
  readonly reading: Reading;
  readonly sources: ReadonlyMap<string, Source>;
  /** By id, kept up as the import goes. */
  readonly schedules: Map<string, Schedule>;
}

export function keyOf({ installation, scheduler }: Reading, owner: string): string {
  return owner === scheduler ? installation : `${installation}-${textHash(owner).slice(0, 6)}`;
}

/** A job keeps its note when it moves to another machine or profile. A copy in a second profile gets its own. */
export function noteOf({ schedules, reading }: Known, owner: string, job: FoundJob): Schedule | undefined {
  const same = [...schedules.values()].filter(
    ({ origin }) => origin?.scheduler === reading.scheduler && origin.jobId === job.id,
  );
  const hasLeft = (schedule: Schedule) =>
    !reading.registries.some((each) => each.owner === schedule.owner && (each.error ?? lists(each, job.id)));
  return (
    same.find(({ origin }) => origin?.source === keyOf(reading, owner)) ??
    same.find((schedule) => schedule.owner === owner) ??
    same.find(hasLeft) ??
    schedules.get(scheduleIdOf(owner, job.id)) ??
    // A note that was written first, as a recipe's is, and then registered under its name.
    [...schedules.values()].find(
      (each) => !each.origin && each.owner === owner && idOfName(each.name) === idOfName(job.name),
    )
  );
}

/** The schedules of a registry that it no longer lists, and that have not moved to another profile. */
export function absentFrom({ schedules, reading }: Known, registry: Registry): Schedule[] {
  const notesIn = ({ owner }: Registry) =>
    [...schedules.values()].filter(({ origin }) => origin?.source === keyOf(reading, owner));
  const hasMoved = (jobId: string) =>
    reading.registries.some(
      (each) => lists(each, jobId) && !notesIn(each).some(({ origin }) => origin?.jobId === jobId),
    );
  const isThere = (jobId: string) =>
    lists(registry, jobId) || registry.unread?.includes(jobId) || hasMoved(jobId);
  return notesIn(registry).filter(
    ({ origin }) => origin && origin.gone === undefined && !isThere(origin.jobId),
  );
}

/** Where a home was copied and both are imported, the two must not take the note from each other in turn. */
export function isAnothers({ sources }: Known, { id, origin }: Schedule, source: Source): boolean {
  const holder = origin?.gone === undefined ? sources.get(origin?.source ?? '') : undefined;
  if (!holder || holder.installation === source.installation) return false;
  const age = source.checkedAt - (holder.readAt ?? 0);
  if (isDead(source) && !isDead(holder)) return age < DAY;
  return (
    age < STILL_IMPORTED && (sources.get(source.key)?.jobs ?? []).some((job) => job.startsWith(`${id} `))
  );
}

function lists({ jobs }: Registry, jobId: string): boolean {
  return jobs?.some(({ id }) => id === jobId) ?? false;
}
