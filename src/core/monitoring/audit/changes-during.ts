import { textHash } from '../../base/text/hash';
import type { Context } from '../../vault/context';
import { FILE_TIME_SLACK, notesChangedSince, type TimedNote } from '../../vault/file-times';
import type { FileChange, RunWindow } from '../schedules/runs/run';
import { originsOf, type Proof } from './evidence';
import { isRecorded } from './is-recorded';
import { recordsSince, wasSoBefore } from './records';
import { ABSENT } from './version';

/** An import asks about many runs, and a context lasts for one operation. */
const surveys = new WeakMap<Context, readonly TimedNote[]>();

/** For a run that had no witness: the notes whose file time lies in its window, and that no proof that `counts` explains. */
export async function changesDuring(
  context: Context,
  window: RunWindow,
  counts: (proof: Proof) => boolean = () => true,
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
    const proofs = records.proofs(path).filter(counts);
    if (!wasSoBefore(records, path, change.after, from) && !isRecorded(change, window, proofs))
      changes.push(change);
  }
  return changes;
}

/** Whether the recorded steps of others lead all the way from what the file was before `from` to what it is now. */
export async function isOthersWork(
  context: Context,
  path: string,
  from: number,
  isOthers: (proof: Proof) => boolean,
): Promise<boolean> {
  const records = await recordsSince(context, from);
  const proofs = records.proofs(path).filter(({ kind }) => kind !== 'said');
  const steps = proofs.filter((proof) => proof.at >= from && isOthers(proof));
  const text = steps.length > 0 ? await context.files.read(path).catch(() => null) : null;
  if (text === null) return false;
  const [last] = proofs.filter(({ at }) => at < from).sort((a, b) => b.at - a.at);
  return [...originsOf(textHash(text), steps)].some(
    (hash) => hash === ABSENT || hash === last?.version.hash || wasSoBefore(records, path, hash, from),
  );
}
