import { PERSON } from '../../../base/caller';
import { textHash } from '../../../base/hash';
import { comparablePath, isMarkdown } from '../../../base/paths';
import { dayIn, isTimeZone } from '../../../base/time';
import { HOUR } from '../../../base/time-units';
import type { History } from '../../../history/store/history';
import { readProperties } from '../../../markdown/properties/read-properties';
import { dailyNotePath } from '../../../vault/config/daily-notes';
import { ownershipEntryCovers } from '../../../vault/config/rights';
import { isInSystemFolder } from '../../../vault/config/system-folders';
import { resolveTarget } from '../../../vault/config/target';
import type { Context } from '../../../vault/context';
import { FILE_TIME_SLACK } from '../../../vault/file-times';
import { RECEIPT } from '../../../writes/log/hidden-actions';
import type { LogEntry } from '../../../writes/log/log-entry';
import { readLog } from '../../../writes/log/read-log';
import { loadSchedules } from '../load-schedules';
import type { Schedule } from '../schedule';
import { isRunOf, type Run, type RunWindow } from './run';
import { netChanges, unloggedChanges, unloggedDuring, wasWatching } from './unlogged-changes';

/** A job that runs this soon after midnight may be writing to the daily note of the day before. */
const SMALL_HOURS = 4 * HOUR;

/**
 * Works out what a run wrote, and which expected targets it left alone. `history` must have had a snapshot since the run
 * ended. What changed in the run's time with no log entry is put down to the run there.
 */
export async function gatherRunEffects(
  context: Context,
  schedule: Schedule,
  window: RunWindow,
  history: History | undefined,
): Promise<Pick<Run, 'writes' | 'untouched' | 'unlogged'>> {
  const { startedAt, from, to } = window;
  const entries = await entriesSince(context, from);
  const byAgents = entries.filter(
    ({ at, agent, action }) =>
      Date.parse(at) <= to &&
      agent !== PERSON &&
      !['refused', RECEIPT].includes(action) &&
      !action.startsWith('run.'),
  );
  const own = byAgents.filter((entry) => isOfRun(entry, schedule, window));
  const isOthers = await otherJobsTest(context, schedule, byAgents);
  const changes = history ? await unloggedChanges(context, history, schedule, window, entries) : [];

  // A proposal counts as a change, since a run may not write everywhere. A plain log note counts neither for nor
  // against one. A scheduler's times may be off, so for its runs any later change that nobody known made counts too.
  const isWatched = history !== undefined && wasWatching(history, window);
  const isExact = window.by !== undefined && startedAt !== undefined;
  const seen = isWatched
    ? unloggedDuring(
        history,
        isExact ? { from: startedAt, to } : { from: from - FILE_TIME_SLACK, to: Infinity },
      )
    : [];
  const touched = [
    ...byAgents.filter((entry) => entry.action !== 'note' && !isOthers(entry)).flatMap(({ paths }) => paths),
    ...netChanges(seen).map(({ path }) => path),
  ];
  const othersWrites = entries.filter(
    (entry) => entry.after && (Date.parse(entry.at) > to + FILE_TIME_SLACK || isOthers(entry)),
  );

  const untouched = [];
  for (const target of schedule.expects) {
    const isAt =
      target.toLowerCase() === 'daily'
        ? await dailyMatcher(context, schedule, window)
        : (path: string) => ownershipEntryCovers(context, target, path);
    const isTouched =
      (/^logs?$/i.test(target) && own.length > 0) ||
      touched.some(isAt) ||
      (!isWatched && (await mayHaveChanged(context, target, isAt, { from, othersWrites, history })));
    if (!isTouched) untouched.push(target);
  }
  const writes = own
    .filter(({ action }) => ['write', 'note.move'].includes(action))
    .flatMap(({ paths }) => paths);
  return { writes: [...new Set(writes)], untouched, unlogged: changes };
}

/** The oldest first. */
async function entriesSince(context: Context, from: number): Promise<LogEntry[]> {
  const since = dayIn(new Date(from), context.control.policy.timezone);
  const { entries } = await readLog(context, { since, limit: Infinity, withHidden: true });
  return entries.filter(({ at, source }) => !source && Date.parse(at) >= from).reverse();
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
 * Whether file times suggest that a run changed a target, for a run from before the history began. Any later time counts
 * in its favour, unless others' writes account for all that has happened to the file since.
 */
async function mayHaveChanged(
  context: Context,
  target: string,
  isAt: (path: string) => boolean,
  { from, othersWrites, history }: { from: number; othersWrites: readonly LogEntry[]; history?: History },
): Promise<boolean> {
  const { files, control } = context;
  const isOthersWork = async (path: string) => {
    let hash: string | undefined = textHash((await files.read(path).catch(() => null)) ?? '');
    for (const { paths, before, after } of [...othersWrites].reverse())
      if (paths[0] === path && after === hash) hash = before;
    const earlier = history?.changesTo(path).filter(({ at }) => at < from);
    return hash === undefined || hash === earlier?.at(-1)?.after;
  };
  const named = await Promise.resolve()
    .then(() => resolveTarget(context, target))
    .catch(() => '');
  const isNote = isMarkdown(named) && target.toLowerCase() !== 'daily' && (await files.stat(named)) !== null;
  for (const path of isNote ? [named] : (await files.list('')).files.filter(isAt)) {
    if (
      !isInSystemFolder(control.folders, path) &&
      ((await files.stat(path))?.modifiedAt ?? 0) >= from - FILE_TIME_SLACK &&
      !(await isOthersWork(path))
    )
      return true;
  }
  return false;
}
