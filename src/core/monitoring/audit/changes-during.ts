import { textHash } from '../../base/hash';
import type { Context } from '../../vault/context';
import { FILE_TIME_SLACK, notesChangedSince, type TimedNote } from '../../vault/file-times';
import type { FileChange, RunWindow } from '../schedules/runs/run';
import { originsOf, type Evidence } from './evidence';
import { isRecorded } from './is-recorded';
import { recordsSince, wasSoBefore } from './records';
import { ABSENT } from './version';

/** Cached by context, which lasts for one operation, since an import asks about many runs. */
const surveys = new WeakMap<Context, readonly TimedNote[]>();

/**
 * Estimates the changes of a run that nothing observed: the notes whose file time lies in its window, unless evidence
 * that `counts` explains them.
 */
export async function changesDuring(
  context: Context,
  window: RunWindow,
  counts: (item: Evidence) => boolean = () => true,
): Promise<FileChange[]> {
  const { from, to } = window;
  const notes = surveys.get(context) ?? (await notesChangedSince(context, 0));
  surveys.set(context, notes);
  const changes: FileChange[] = [];
  for (const { path, at } of notes) {
    if (at < from || at > to + FILE_TIME_SLACK) continue;
    const text = await context.files.read(path).catch(() => null);
    if (text === null) continue;
    const records = await recordsSince(context, from);
    const change = { path, kind: 'changed', after: textHash(text) } as const;
    const evidence = records.evidence(path).filter(counts);
    if (!wasSoBefore(records, path, change.after, from) && !isRecorded(change, window, evidence))
      changes.push(change);
  }
  return changes;
}

/** Whether changes recorded as other people's or jobs' account for all that has happened to a file since `from`. */
export async function isOthersWork(
  context: Context,
  path: string,
  from: number,
  isOthers: (item: Evidence) => boolean,
): Promise<boolean> {
  const records = await recordsSince(context, from);
  const evidence = records.evidence(path).filter(({ kind }) => kind !== 'said');
  const steps = evidence.filter((item) => item.at >= from && isOthers(item));
  const text = steps.length > 0 ? await context.files.read(path).catch(() => null) : null;
  if (text === null) return false;
  const [last] = evidence.filter(({ at }) => at < from).sort((a, b) => b.at - a.at);
  return [...originsOf(textHash(text), steps)].some(
    (hash) => hash === ABSENT || hash === last?.version.hash || wasSoBefore(records, path, hash, from),
  );
}
