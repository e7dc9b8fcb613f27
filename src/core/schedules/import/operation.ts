import * as z from 'zod/mini';
import { phraseOf, SignoffError } from '../../errors';
import { defineOperation, type Context } from '../../operation';
import { DAY, MINUTE } from '../duration';
import { loadSchedules } from '../load-schedules';
import { idOfName, type Schedule } from '../schedule';
import { isDead, loadSources, progressOf, saveSource, type Source } from '../sources';
import { createJobNote, markGone, scheduleIdOf, updateJobNote } from './job-note';
import { recordRuns } from './record-runs';
import type { FoundJob, Reading, ReadScheduler, Registry } from './registry';

/** In the log an import is neither the person's doing nor a job's. */
const IMPORTER = 'signoff';
const SOURCE_REFRESH = 10 * MINUTE;

export interface ImportReport {
  /** The ids of the schedules that it found. */
  readonly found: string[];
  /** The paths of notes. */
  readonly added: string[];
  readonly changed: string[];
  readonly gone: string[];
  runs: number;
  readonly problems: string[];
}

interface Import {
  readonly context: Context;
  readonly reading: Reading;
  readonly sources: ReadonlyMap<string, Source>;
  /** By id, kept up as the import goes. */
  readonly schedules: Map<string, Schedule>;
  readonly report: ImportReport;
}

/** It reads under the vault's lock, so that an older reading never follows a newer. */
export function importSchedules(read: ReadScheduler) {
  return defineOperation({
    name: 'schedule.import',
    access: 'report',
    /** A `periodic` one spares the sync service a source note that would say nothing new. */
    input: z.object({ periodic: z.optional(z.boolean()) }),
    run: async (callers, { periodic }): Promise<ImportReport> => {
      const context = { ...callers, caller: IMPORTER };
      const checkedAt = context.clock.now().getTime();
      const reading = await read(context);
      const { installation, missingHome } = reading;
      const sources = await loadSources(context);
      const earlier = [...sources.values()].filter((source) => source.installation === installation);
      if (missingHome && earlier.length === 0)
        throw new SignoffError('not-found', (t) => t.schedules.noHome(missingHome));
      const schedules = new Map((await loadSchedules(context)).schedules.map((each) => [each.id, each]));
      const report = { found: [], added: [], changed: [], gone: [], runs: 0, problems: [] };
      const state: Import = { context, reading, sources, schedules, report };

      const vanished = earlier.filter(({ name }) => !reading.registries.some(({ owner }) => owner === name));
      for (const registry of [...reading.registries, ...vanished.map(({ name }) => ({ owner: name }))]) {
        const source = await importRegistry(state, registry, checkedAt);
        const old = source && sources.get(source.key);
        const isFresh = old && checkedAt - old.checkedAt <= SOURCE_REFRESH && gistOf(old) === gistOf(source);
        // Last, since it says how far the runs are known.
        if (source && !(periodic && isFresh)) await saveSource(context, source);
      }
      return report;
    },
  });
}

async function importRegistry(
  state: Import,
  registry: Registry,
  checkedAt: number,
): Promise<Source | undefined> {
  const { context, reading, sources, schedules, report } = state;
  const { owner, jobs, heartbeat, unread = [] } = registry;
  const key = keyOf(reading, owner);
  const old = sources.get(key);
  const absent = [...schedules.values()].filter(
    ({ origin }) =>
      origin?.source === key &&
      origin.gone === undefined &&
      !unread.includes(origin.jobId) &&
      !reading.registries.some(
        (each) => (each === registry || isNewTo(state, each, origin.jobId)) && lists(each, origin.jobId),
      ),
  );
  const error = registry.error ?? (!jobs && absent.length > 0 ? context.t.schedules.noRegistry : undefined);
  if (error) report.problems.push(`${owner}: ${error}`);
  const failedAt = error ? (old?.failedAt ?? checkedAt) : undefined;
  const source = {
    key,
    installation: reading.installation,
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
    const known = noteOf(state, owner, job);
    const id = known?.id ?? scheduleIdOf(owner, job.id);
    progress.set(id, `${id} skipped`);
    if (known && isAnothers(state, known, source)) continue;
    await attempt(job.name, async () => {
      const place = { scheduler: reading.scheduler, owner, source: key };
      const schedule = known
        ? await updateJobNote(context, place, job, known)
        : await createJobNote(context, place, job);
      if (schedule !== known) report[known ? 'changed' : 'added'].push(schedule.path);
      schedules.set(schedule.id, schedule);
      report.found.push(schedule.id);
      const { runs, added } = await recordRuns(context, schedule, registry);
      report.runs += added;
      progress.set(id, progressOf(schedule, runs));
    });
  }
  for (const schedule of absent) {
    await attempt(schedule.name, async () => {
      report.runs += (await recordRuns(context, schedule, registry)).added;
      await markGone(context, schedule);
      report.gone.push(schedule.path);
    });
  }
  return { ...source, readAt: checkedAt, jobs: [...progress.values()] };
}

function keyOf({ installation }: Reading, owner: string): string {
  const [, profile] = owner.split('/');
  return profile ? `${installation}-${idOfName(profile)}` : installation;
}

function lists({ jobs }: Registry, jobId: string): boolean {
  return jobs?.some(({ id }) => id === jobId) ?? false;
}

function isNewTo({ schedules, reading }: Import, { owner }: Registry, jobId: string): boolean {
  return ![...schedules.values()].some(
    ({ origin }) => origin?.jobId === jobId && origin.source === keyOf(reading, owner),
  );
}

/** A job keeps its note when it moves to another machine or profile. A copy in a second profile gets its own. */
function noteOf({ schedules, reading }: Import, owner: string, job: FoundJob): Schedule | undefined {
  const same = [...schedules.values()].filter(
    ({ origin }) => origin?.scheduler === reading.scheduler && origin.jobId === job.id,
  );
  const hasLeft = (schedule: Schedule) =>
    !reading.registries.some((each) => each.owner === schedule.owner && (each.error ?? lists(each, job.id)));
  return (
    same.find(({ origin }) => origin?.source === keyOf(reading, owner)) ??
    same.find((schedule) => schedule.owner === owner) ??
    same.find(hasLeft) ??
    schedules.get(scheduleIdOf(owner, job.id))
  );
}

/** Where a home was copied and both are imported, the two must not take the note from each other in turn. */
function isAnothers({ sources }: Import, { id, origin }: Schedule, source: Source): boolean {
  const holder = origin?.gone === undefined ? sources.get(origin?.source ?? '') : undefined;
  if (!holder || holder.installation === source.installation) return false;
  const wasHere = sources.get(source.key)?.jobs?.some((job) => job.startsWith(`${id} `));
  const patience = isDead(source) && !isDead(holder) ? DAY : wasHere ? 3 * SOURCE_REFRESH : 0;
  return source.checkedAt - (holder.readAt ?? 0) < patience && patience > 0;
}

function gistOf(source: Source): string {
  return JSON.stringify([source.failedAt, isDead(source), source.jobs ?? []]);
}
