import { PERSON } from '../../../base/caller';
import { comparablePath, isMarkdown } from '../../../base/paths';
import { dayIn, isTimeZone } from '../../../base/time';
import { HOUR } from '../../../base/time-units';
import { readProperties } from '../../../markdown/properties/read-properties';
import { dailyNotePath } from '../../../vault/config/daily-notes';
import { ownershipEntryCovers } from '../../../vault/config/rights';
import { isInSystemFolder } from '../../../vault/config/system-folders';
import { resolveTarget } from '../../../vault/config/target';
import type { Context } from '../../../vault/context';
import { FILE_TIME_SLACK } from '../../../vault/file-times';
import type { LogEntry } from '../../../writes/log/log-entry';
import { readLog } from '../../../writes/log/read-log';
import { isOthersWork } from '../../audit/changes-during';
import { evidenceIn, indexEvidence, type Evidence } from '../../audit/evidence';
import { isRecorded } from '../../audit/is-recorded';
import { isOwnExcuse } from '../../audit/own-word';
import { loadSchedules } from '../load-schedules';
import type { Schedule } from '../schedule';
import { isRunOf, type FileChange, type Run, type RunWindow } from './run';

/** A job that runs this soon after midnight may be writing to the daily note of the day before. */
const SMALL_HOURS = 4 * HOUR;

/**
 * Works out what a run wrote, and which expected targets it left alone. `changes` are all that changed on the disk
 * while it ran, if the disk was observed.
 */
export async function gatherRunEffects(
  context: Context,
  schedule: Schedule,
  window: RunWindow,
  changes?: readonly FileChange[],
): Promise<Pick<Run, 'writes' | 'untouched' | 'unlogged'>> {
  const entries = await entriesDuring(context, window);
  const byAgents = entries.filter(
    ({ agent, action }) => agent !== PERSON && action !== 'refused' && !action.startsWith('run.'),
  );
  const own = byAgents.filter((entry) => isOfRun(entry, schedule, window));
  const evidence = indexEvidence(entries.flatMap(evidenceIn));
  const unexplainedBy = (counts: (item: Evidence) => boolean) =>
    (changes ?? []).filter(
      (change) =>
        !isInSystemFolder(context.control.folders, change.path) &&
        !isRecorded(change, window, evidence(change.path).filter(counts)),
    );
  const unlogged = unexplainedBy(
    (item) => !isOwnExcuse(context, schedule, window.by ?? schedule.owner, item),
  );
  const isOthers = await otherJobsTest(context, schedule, byAgents);
  // A proposal counts as a change, since a run may not write everywhere. A plain log note counts neither for nor
  // against one.
  const touched = [
    ...byAgents.filter((entry) => entry.action !== 'note' && !isOthers(entry)).flatMap(({ paths }) => paths),
    ...unexplainedBy(({ kind }) => kind !== 'said').map(({ path }) => path),
  ];
  const isNotOwn = ({ at, entry }: Evidence) =>
    at > window.to + FILE_TIME_SLACK || (entry !== undefined && isOthers(entry));

  const untouched = [];
  for (const target of schedule.expects) {
    const isAt =
      target.toLowerCase() === 'daily'
        ? await dailyMatcher(context, schedule, window)
        : (path: string) => ownershipEntryCovers(context, target, path);
    const isTouched =
      (/^logs?$/i.test(target) && own.length > 0) ||
      touched.some(isAt) ||
      (!changes && (await mayHaveChanged(context, target, isAt, window, isNotOwn)));
    if (!isTouched) untouched.push(target);
  }
  const writes = own.filter(({ action }) => action === 'write').flatMap(({ paths }) => paths);
  return { writes: [...new Set(writes)], untouched, unlogged };
}

/** Reads the log entries of a run's window, the oldest first. */
async function entriesDuring(context: Context, { from, to }: RunWindow): Promise<LogEntry[]> {
  const [since, until] = [from, to].map((time) => dayIn(new Date(time), context.control.policy.timezone));
  const { entries } = await readLog(context, { since, until, limit: Infinity });
  return entries
    .filter(({ at, source }) => !source && Date.parse(at) >= from && Date.parse(at) <= to)
    .reverse();
}

/**
 * Whether a log entry belongs to this run. Hermes's own tools name no run, and an imported run has another id than the
 * job's own report of it.
 */
function isOfRun({ run, agent }: LogEntry, schedule: Schedule, { id }: RunWindow): boolean {
  return run === undefined
    ? agent === schedule.owner
    : run === id || (schedule.origin !== undefined && isRunOf(schedule, run));
}

/**
 * Makes a test of whether a log entry is another job's. Only one that names that job's run surely is, since a job may
 * call any agent under any label.
 */
async function otherJobsTest(context: Context, schedule: Schedule, entries: readonly LogEntry[]) {
  const areNamed = entries.some(({ run }) => run !== undefined && !isRunOf(schedule, run));
  const others = areNamed
    ? (await loadSchedules(context)).schedules.filter(({ id }) => id !== schedule.id)
    : [];
  return ({ run }: LogEntry) => run !== undefined && others.some((other) => isRunOf(other, run));
}

/**
 * Makes a test for the target `daily`, which means the note of the run's day, in the vault's zone or its scheduler's.
 */
async function dailyMatcher(context: Context, schedule: Schedule, { from, to }: RunWindow) {
  // The zone is read from the note, since only a cron timing carries one.
  const { timezone } = readProperties((await context.files.read(schedule.path)) ?? '').properties;
  const own = typeof timezone === 'string' && isTimeZone(timezone) ? [timezone] : [];
  const notes = [context.control.policy.timezone, ...own].flatMap((zone) =>
    [from - SMALL_HOURS, from, to].map((time) =>
      comparablePath(dailyNotePath(context, dayIn(new Date(time), zone))),
    ),
  );
  return (path: string) => notes.includes(comparablePath(path));
}

/**
 * Whether file times suggest that a run changed a target, for a run that nothing observed. Any later time counts in its
 * favour, unless others' recorded changes wholly explain it.
 */
async function mayHaveChanged(
  context: Context,
  target: string,
  isAt: (path: string) => boolean,
  { from }: RunWindow,
  isNotOwn: (item: Evidence) => boolean,
): Promise<boolean> {
  const { files, control } = context;
  const named = await Promise.resolve()
    .then(() => resolveTarget(context, target))
    .catch(() => '');
  const isNote = isMarkdown(named) && target.toLowerCase() !== 'daily' && (await files.stat(named)) !== null;
  for (const path of isNote ? [named] : (await files.list('')).files.filter(isAt)) {
    if (
      !isInSystemFolder(control.folders, path) &&
      ((await files.stat(path))?.modifiedAt ?? 0) >= from - FILE_TIME_SLACK &&
      !(await isOthersWork(context, path, from, isNotOwn))
    )
      return true;
  }
  return false;
}
