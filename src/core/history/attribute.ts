import { PERSON } from '../base/caller';
import { memoizeWeakly } from '../base/lazy';
import type { Context } from '../vault/context';
import { inSlices } from '../vault/in-slices';
import { isCertain } from './actor-of';
import type { Change } from './change';
import { explain } from './evidence/explain';
import { recoverMissedVersion } from './evidence/missed-versions';
import { evidenceSignature, readEvidence, type FileEvidence } from './evidence/read-evidence';
import { reviewedWith } from './evidence/reviews';
import type { History } from './store/history';

/** What the last call saw. While that stays the same, the log need not be read again. */
const lastLook = memoizeWeakly<History, { signature?: string }>(() => ({}));

/**
 * Marks who made each change, and which have been reviewed, by the log. The marks are kept in the history, so that
 * they outlast a log that is deleted.
 */
export async function attributeChanges(context: Context, history: History): Promise<void> {
  const open = history.changes.filter(
    ({ actor, isReviewed }) => !isCertain(actor) || (!isReviewed && actor.by !== PERSON),
  );
  if (open.length === 0) return;
  const logs = await evidenceSignature(context);
  if (lastLook(history).signature === `${history.revision} ${logs}`) return;

  const { evidenceFor, summaries } = await readEvidence(context, history, open);
  await inSlices(context, 'comparing', open, (changes) => {
    for (const change of changes) mark(history, change, evidenceFor(change.path));
  });
  for (const change of open.filter(({ actor, isReviewed }) => !isCertain(actor) && !isReviewed)) {
    const evidence = evidenceFor(change.path);
    const firstPart = await recoverMissedVersion(context, history, change, evidence);
    if (firstPart) for (const part of [firstPart, change]) mark(history, part, evidence);
  }
  for (const { id, actor } of open) {
    const summary = summaries.get(actor?.entry);
    if (actor && summary && summary !== actor.summary)
      history.record({ marks: [[id, { actor: { ...actor, summary } }]] });
  }
  lastLook(history).signature = `${history.revision} ${logs}`;
}

function mark(history: History, change: Change, { edits, reviews }: FileEvidence): void {
  const actor = isCertain(change.actor) ? undefined : explain(history, change, edits);
  if (actor && (!change.actor || isCertain(actor))) history.record({ marks: [[change.id, { actor }]] });
  if (change.isReviewed) return;
  const reviewed = reviewedWith(history, change, reviews);
  history.record({ marks: reviewed.map(({ id }) => [id, { isReviewed: true }]) });
}
