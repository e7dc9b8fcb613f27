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

/** The changes that have been held against the evidence, each with the version that it then replaced. */
const lastLook = memoizeWeakly<History, { evidence?: string; done: Map<Change, string> }>(() => ({
  done: new Map(),
}));

/**
 * Marks who made each change, and which have been reviewed, by the log. The marks are kept in the history, so that
 * they outlast a log that is deleted.
 */
export async function attributeChanges(
  context: Context,
  history: History,
  changes: readonly Change[] = history.changes,
): Promise<void> {
  const unsettled = changes.filter(
    ({ actor, isReviewed }) => !isCertain(actor) || (!isReviewed && actor.by !== PERSON),
  );
  if (unsettled.length === 0) return;
  const look = lastLook(history);
  const evidence = `${await evidenceSignature(context)} ${history.evidence.length}`;
  if (look.evidence !== evidence) Object.assign(look, { evidence, done: new Map() });
  const { done } = look;
  const open = unsettled.filter((change) => done.get(change) !== change.before);
  if (open.length === 0) return;

  const { evidenceFor, summaries } = await readEvidence(context, history, open);
  await inSlices(context, 'comparing', open, (changes) => {
    for (const change of changes) mark(history, change, evidenceFor(change.path));
  });
  for (const change of open.filter(({ actor, isReviewed }) => !isCertain(actor) && !isReviewed)) {
    const known = evidenceFor(change.path);
    const firstPart = await recoverMissedVersion(context, history, change, known);
    if (firstPart) for (const part of [firstPart, change]) mark(history, part, known);
  }
  for (const { id, actor } of open) {
    const summary = summaries.get(actor?.entry);
    if (actor && summary && summary !== actor.summary)
      history.record({ marks: [[id, { actor: { ...actor, summary } }]] });
  }
  for (const change of open) done.set(change, change.before);
}

function mark(history: History, change: Change, { edits, reviews }: FileEvidence): void {
  const actor = isCertain(change.actor) ? undefined : explain(history, change, edits);
  if (actor && (!change.actor || isCertain(actor))) history.record({ marks: [[change.id, { actor }]] });
  if (change.isReviewed) return;
  const reviewed = reviewedWith(history, change, reviews);
  history.record({ marks: reviewed.map(({ id }) => [id, { isReviewed: true }]) });
}
