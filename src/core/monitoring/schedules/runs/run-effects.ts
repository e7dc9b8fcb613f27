import { PERSON } from '../../../base/caller';
import { dayIn, isTimeZone } from '../../../base/text/time';
import { HOUR } from '../../../base/time-units';
import { comparablePath, isMarkdown } from '../../../base/vault/paths';
import { readProperties } from '../../../markdown/properties';
import { dailyNotePath } from '../../../vault/config/daily-notes';
import { placeHolds } from '../../../vault/config/rights';
import { isInSystemFolder } from '../../../vault/config/system-folders';
import { resolveTarget } from '../../../vault/config/target';
import type { Context } from '../../../vault/context';
import { FILE_TIME_SLACK } from '../../../vault/file-times';
import type { LogEntry } from '../../../writes/log/log-entry';
import { readLog } from '../../../writes/log/read-log';
import { isOthersWork } from '../../audit/changes-during';
import { byPath, proofsIn, type Proof } from '../../audit/evidence';
import { isRecorded } from '../../audit/is-recorded';
import { isOwnExcuse } from '../../audit/own-word';
import { loadSchedules } from '../load-schedules';
import type { Schedule } from '../schedule';
import { isRunOf, type FileChange, type Run, type RunWindow } from './run';

/** Until then, the day before may be the one that a nightly job is about. */
const SMALL_HOURS = 4 * HOUR;

/** What a run left in the vault. `changes` are all that a witness saw on the disk while it ran, if one was there. */
export async function gatherEvidence(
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
  const proofs = byPath(entries.flatMap(proofsIn));
  const unexplained = (counts: (proof: Proof) => boolean) =>
    (changes ?? []).filter(
      (change) =>
        !isInSystemFolder(context.control.folders, change.path) &&
        !isRecorded(change, window, proofs(change.path).filter(counts)),
    );
  const unlogged = unexplained(
    (proof) => !isOwnExcuse(context, schedule, window.by ?? schedule.owner, proof),
  );
  const isOthers = await otherJobsTest(context, schedule, byAgents);
  // A proposal is what a run rightly leaves where it may not write. A word in the log neither makes nor unmakes a change.
  const touched = [
    ...byAgents.filter((entry) => entry.action !== 'note' && !isOthers(entry)).flatMap(({ paths }) => paths),
    ...unexplained(({ kind }) => kind !== 'said').map(({ path }) => path),
  ];
  const isNotOwn = ({ at, entry }: Proof) =>
    at > window.to + FILE_TIME_SLACK || (entry !== undefined && isOthers(entry));

  const untouched = [];
  for (const target of schedule.expects) {
    const isAt =
      target.toLowerCase() === 'daily'
        ? await dailyMatcher(context, schedule, window)
        : (path: string) => placeHolds(context, target, path);
    const isTouched =
      (/^logs?$/i.test(target) && own.length > 0) ||
      touched.some(isAt) ||
      (!changes && (await mayHaveChanged(context, target, isAt, window, isNotOwn)));
    if (!isTouched) untouched.push(target);
  }
  const writes = own.filter(({ action }) => action === 'write').flatMap(({ paths }) => paths);
  return { writes: [...new Set(writes)], untouched, unlogged };
}

/** Oldest first. */
async function entriesDuring(context: Context, { from, to }: RunWindow): Promise<LogEntry[]> {
  const [since, until] = [from, to].map((time) => dayIn(new Date(time), context.control.policy.timezone));
  const { entries } = await readLog(context, { since, until, limit: Infinity });
  return entries
    .filter(({ at, source }) => !source && Date.parse(at) >= from && Date.parse(at) <= to)
    .reverse();
}

/** Hermes's own tools name no run, and an imported run has another id than the job's report of it. */
function isOfRun({ run, agent }: LogEntry, schedule: Schedule, { id }: RunWindow): boolean {
  return run === undefined
    ? agent === schedule.owner
    : run === id || (schedule.origin !== undefined && isRunOf(schedule, run));
}

/** Only an entry that names another job's run is surely not this one's: a job may call on any agent, with any label. */
async function otherJobsTest(context: Context, schedule: Schedule, entries: readonly LogEntry[]) {
  const areNamed = entries.some(({ run }) => run !== undefined && !isRunOf(schedule, run));
  const others = areNamed
    ? (await loadSchedules(context)).schedules.filter(({ id }) => id !== schedule.id)
    : [];
  return ({ run }: LogEntry) => run !== undefined && others.some((other) => isRunOf(other, run));
}

/** `daily` is the note of the run's day, in the vault's zone or its scheduler's, and not any daily note. */
async function dailyMatcher(context: Context, schedule: Schedule, { from, to }: RunWindow) {
  // A timing keeps the zone only where it is cron.
  const { timezone } = readProperties((await context.files.read(schedule.path)) ?? '').properties;
  const own = typeof timezone === 'string' && isTimeZone(timezone) ? [timezone] : [];
  const notes = [context.control.policy.timezone, ...own].flatMap((zone) =>
    [from - SMALL_HOURS, from, to].map((time) =>
      comparablePath(dailyNotePath(context, dayIn(new Date(time), zone))),
    ),
  );
  return (path: string) => notes.includes(comparablePath(path));
}

/** Without a witness there are only file times. A later one gets the run the benefit of the doubt, unless it is wholly explained. */
async function mayHaveChanged(
  context: Context,
  target: string,
  isAt: (path: string) => boolean,
  { from }: RunWindow,
  isNotOwn: (proof: Proof) => boolean,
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
