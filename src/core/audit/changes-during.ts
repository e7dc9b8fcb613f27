import type { Context } from '../operation';
import type { RunWindow } from '../schedules/evidence';
import type { FileChange } from '../schedules/run';
import { textHash } from '../text/hash';
import { loadBaselines, type Baseline } from './baseline';
import { FILE_TIME_SLACK, notesChangedSince, type TimedNote } from './file-times';
import { isRecorded } from './is-recorded';
import { loadProofs, type Proofs } from './proofs';

interface Survey {
  readonly since: number;
  readonly notes: readonly TimedNote[];
  records?: { readonly proofs: Proofs; readonly baselines: readonly Baseline[] };
}

/** An import asks about many runs, and a context lasts for one operation. */
const surveys = new WeakMap<Context, Survey>();

/** For a run that had no witness: the notes whose file time lies in its window, and that nothing on record explains. */
export async function changesDuring(context: Context, window: RunWindow): Promise<FileChange[]> {
  const { from, to } = window;
  let survey = surveys.get(context);
  if (!survey || survey.since > from) {
    survey = { since: from, notes: survey?.notes ?? (await notesChangedSince(context, 0)) };
    surveys.set(context, survey);
  }
  const changes: FileChange[] = [];
  for (const { path, at } of survey.notes) {
    if (at < from || at > to + FILE_TIME_SLACK) continue;
    const text = await context.files.read(path).catch(() => null);
    if (text === null) continue;
    const { proofs, baselines } = (survey.records ??= {
      proofs: await loadProofs(context, survey.since),
      baselines: await loadBaselines(context),
    });
    const change = { path, kind: 'changed', after: textHash(text) } as const;
    const wasSoBefore = baselines.some(({ known }) => {
      const old = known.get(path);
      return old?.version.hash === change.after && old.at < from;
    });
    if (!wasSoBefore && !isRecorded(change, window, proofs(path))) changes.push(change);
  }
  return changes;
}
