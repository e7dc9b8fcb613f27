import * as z from 'zod/mini';
import { PERSON } from '../../../base/caller';
import { phraseOf, SignoffError } from '../../../base/errors';
import { HOUR, MINUTE } from '../../../base/time-units';
import type { Context } from '../../../vault/context';
import { defineOperation } from '../../../vault/operation';
import { isSilentAt } from '../runs/idle-runs';
import { loadSchedules } from '../load-schedules';
import {
  isDead,
  isOutdated,
  loadSchedulerStatuses,
  progressOf,
  saveSchedulerStatus,
  type SchedulerStatus,
} from '../status/scheduler-status';
import { isRetired } from '../status/timeline';
import { nextDueOf } from '../timing';
import { createJobNote, markGone, scheduleIdOf, updateJobNote, updateShown } from './job-note';
import {
  absentFrom,
  isImportedElsewhere,
  scheduleForJob,
  schedulerKey,
  type ImportState,
} from './match-jobs';
import { recordRuns, snapshotFor } from './record-runs';
import type { JobList, ReadScheduler } from './scheduler-snapshot';

/** The log names the product as the author of an import, since it is neither the person's doing nor a job's. */
const IMPORTER = 'signoff';
const STATUS_REFRESH = HOUR;
/** This is well over the time between two periodic imports. */
const DUE_SOON = 10 * MINUTE;

export interface ImportReport {
  /** The ids of the schedules that it found. */
  readonly found: string[];
  /** `added`, `changed` and `gone` hold the paths of notes. */
  readonly added: string[];
  readonly changed: string[];
  readonly gone: string[];
  runs: number;
  readonly problems: string[];
}

interface Import extends ImportState {
  readonly context: Context;
  readonly report: ImportReport;
  readonly isPeriodic: boolean;
  /** The keys of the saved statuses by which a run would be overdue, or that an open run has outlived. */
  readonly outdated: Set<string>;
}

/**
 * Makes the operation that imports a scheduler's jobs and runs. It calls `read` under the vault's lock, so that older
 * data never overwrites newer. `afterwards` runs in the same operation, unless the scheduler's folder is missing.
 */
export function importSchedules(read: ReadScheduler, afterwards?: (context: Context) => Promise<void>) {
  return defineOperation({
    name: 'schedule.import',
    access: 'report',
    /** A `periodic` import does not save a status that says nothing new, to spare the sync service. */
    input: z.object({ periodic: z.optional(z.boolean()) }),
    run: async (callers, { periodic }): Promise<ImportReport> => {
      const context = { ...callers, caller: IMPORTER };
      const checkedAt = context.clock.now().getTime();
      const snapshot = await read(context);
      const { installation, missingHome } = snapshot;
      const statuses = await loadSchedulerStatuses(context);
      const earlier = [...statuses.values()].filter((source) => source.installation === installation);
      if (missingHome && earlier.length === 0)
        throw new SignoffError('not-found', (t) => t.schedules.noHome(missingHome));
      const schedules = new Map((await loadSchedules(context)).schedules.map((each) => [each.id, each]));
      const report: ImportReport = { found: [], added: [], changed: [], gone: [], runs: 0, problems: [] };
      const state: Import = {
        context,
        snapshot,
        statuses,
        schedules,
        report,
        isPeriodic: periodic === true,
        outdated: new Set(),
      };

      const vanished = earlier.filter(({ name }) => !snapshot.jobLists.some(({ owner }) => owner === name));
      for (const jobList of [...snapshot.jobLists, ...vanished.map(({ name }) => ({ owner: name }))]) {
        const source = await importJobList(state, jobList, checkedAt);
        const old = source && statuses.get(source.key);
        const isFresh =
          old &&
          !state.outdated.has(old.key) &&
          Math.abs(checkedAt - old.checkedAt) <= STATUS_REFRESH &&
          comparable(old) === comparable(source);
        // The status is saved last, since it says how far the runs are known.
        if (source && !(periodic && isFresh)) await saveSchedulerStatus(context, source);
      }
      // What was there before a run must not pass for its work. The plugin, which is the person's, records all the time.
      const isDueSoon = [...schedules.values()].some(
        (each) =>
          report.found.includes(each.id) &&
          !isRetired(each) &&
          (each.timing?.kind === 'interval' ||
            (nextDueOf(each.timing)(checkedAt) ?? Infinity) < checkedAt + DUE_SOON),
      );
      if (periodic ? isDueSoon && callers.caller !== PERSON : report.found.length > 0)
        await snapshotFor(context);
      if (!missingHome) await afterwards?.(context);
      return report;
    },
  });
}

async function importJobList(
  state: Import,
  jobList: JobList,
  checkedAt: number,
): Promise<SchedulerStatus | undefined> {
  const { context, snapshot, statuses, schedules, report } = state;
  const { owner, jobs, heartbeat } = jobList;
  const key = schedulerKey(snapshot, owner);
  const old = statuses.get(key);
  const absent = absentFrom(state, jobList);
  const error = jobList.error ?? (!jobs && absent.length > 0 ? context.t.schedules.noRegistry : undefined);
  if (error) report.problems.push(`${owner}: ${error}`);
  const failedAt = error ? (old?.failedAt ?? checkedAt) : undefined;
  const source = {
    key,
    installation: snapshot.installation,
    name: owner,
    checkedAt,
    error,
    failedAt,
    heartbeat,
  };
  if (!jobs) return error || old ? { ...source, readAt: old?.readAt, jobs: old?.jobs } : undefined;

  const progress = new Map<string, string>();
  const attempt = (name: string, work: () => Promise<void>) =>
    work().catch((cause: unknown) => void report.problems.push(`${name}: ${phraseOf(cause)(context.t)}`));
  for (const job of jobs) {
    const known = scheduleForJob(state, owner, job);
    const id = known?.id ?? scheduleIdOf(owner, job.id);
    progress.set(id, `${id} skipped`);
    if (known && isImportedElsewhere(state, known, source)) continue;
    await attempt(job.name, async () => {
      const place = { scheduler: snapshot.scheduler, owner, source: key };
      const schedule = known
        ? await updateJobNote(context, place, job, known)
        : await createJobNote(context, place, job);
      if (schedule !== known) report[known ? 'changed' : 'added'].push(schedule.path);
      schedules.set(schedule.id, schedule);
      report.found.push(schedule.id);
      if (job.unreadTiming && !job.paused && !job.finished)
        report.problems.push(`${job.name}: ${context.t.schedules.unreadTiming(job.unreadTiming)}`);
      const { runs, added } = await recordRuns(context, schedule, jobList, state.isPeriodic);
      report.runs += added;
      const isIdle = state.isPeriodic && added === 0 && isSilentAt(schedule, runs.at(-1), checkedAt);
      if (!isIdle && (await updateShown(context, job, schedule)) && schedule === known)
        report.changed.push(schedule.path);
      if (isOutdated(schedule, runs.at(-1), old?.readAt ?? 0, checkedAt)) state.outdated.add(key);
      progress.set(id, progressOf(schedule, runs));
    });
  }
  for (const schedule of absent) {
    await attempt(schedule.name, async () => {
      report.runs += (await recordRuns(context, schedule, jobList)).added;
      await markGone(context, schedule);
      report.gone.push(schedule.path);
    });
  }
  return { ...source, readAt: checkedAt, jobs: [...progress.values()] };
}

function comparable(source: SchedulerStatus): string {
  return JSON.stringify([source.failedAt, isDead(source), source.jobs ?? []]);
}
