import { FILE_TIME_SLACK } from '../audit/file-times';
import { isRecorded } from '../audit/is-recorded';
import { byPath, proofsIn } from '../audit/proofs';
import { PERSON } from '../caller';
import { dailyNotePath } from '../control/daily-notes';
import { isOwnPlace } from '../control/places';
import { placeHolds } from '../control/rights';
import { resolveTarget } from '../control/target';
import type { LogEntry } from '../log/log-entry';
import { readLog } from '../log/read-log';
import type { Context } from '../operation';
import { dayIn } from '../text/time';
import { foldPath, isMarkdown } from '../vault/paths';
import type { FileChange, Run } from './run';
import type { Schedule } from './schedule';

/** Epoch milliseconds. For a run whose start is not known, `from` is the earliest that it can have been. */
export interface RunWindow {
  readonly id: string;
  readonly from: number;
  readonly to: number;
}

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
  const unlogged = (changes ?? []).filter(
    (change) =>
      !isOwnPlace(context.control.places, change.path) && !isRecorded(change, window, proofs(change.path)),
  );
  // A proposal is what a run rightly leaves where it may not write.
  const touched = [
    ...byAgents.filter(({ action }) => action !== 'note').flatMap(({ paths }) => paths),
    ...unlogged.map(({ path }) => path),
  ];

  const untouched = [];
  for (const target of schedule.expects) {
    const isAt = matcherOf(context, target, window);
    const isTouched =
      (/^logs?$/i.test(target) && own.length > 0) ||
      touched.some(isAt) ||
      (!changes && (await mayHaveChanged(context, target, isAt, window)));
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

/** Hermes's hooks name a run by its session, and its own tools by nothing. */
function isOfRun({ run, agent }: LogEntry, { origin, owner }: Schedule, { id }: RunWindow): boolean {
  return run === undefined
    ? agent === owner
    : run === id || (origin !== undefined && run.startsWith(`cron_${origin.jobId}_`));
}

/** `daily` is the note of the day on which the run began or ended, not any daily note. */
function matcherOf(context: Context, target: string, { from, to }: RunWindow): (path: string) => boolean {
  if (target.toLowerCase() !== 'daily') return (path) => placeHolds(context, target, path);
  const notes = [from, to].map((time) =>
    foldPath(dailyNotePath(context, dayIn(new Date(time), context.control.policy.timezone))),
  );
  return (path) => notes.includes(foldPath(path));
}

/** Without a witness there are only file times. A later one may be someone else's, which gets the run the benefit of the doubt. */
async function mayHaveChanged(
  context: Context,
  target: string,
  isAt: (path: string) => boolean,
  { from }: RunWindow,
): Promise<boolean> {
  const { files, control } = context;
  const named = await Promise.resolve()
    .then(() => resolveTarget(context, target))
    .catch(() => '');
  const isNote = isMarkdown(named) && target.toLowerCase() !== 'daily' && (await files.stat(named)) !== null;
  for (const path of isNote ? [named] : (await files.list('')).files.filter(isAt)) {
    if (
      !isOwnPlace(control.places, path) &&
      ((await files.stat(path))?.modifiedAt ?? 0) >= from - FILE_TIME_SLACK
    )
      return true;
  }
  return false;
}
