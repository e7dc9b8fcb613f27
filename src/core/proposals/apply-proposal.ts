import { PERSON } from '../caller';
import { markFolded } from '../canonical/settle-fold';
import { commitText } from '../changes/commit';
import { checkOpen, destinationAt } from '../changes/destination';
import { SignoffError } from '../errors';
import { archive } from '../health/archive';
import { hotChange } from '../memory/hot-change';
import { FILING, promotionSummary } from '../memory/promotion';
import type { Context } from '../operation';
import type { SignoffRecord, Step } from '../records/record';
import { advance } from '../records/store';
import { byteLength } from '../text/decode';
import { inertJson } from '../text/inert';
import { together } from '../undo/together';
import { MAX_OWN_FILE_BYTES } from '../vault/own-note';
import { leavesVault, tidyPath } from '../vault/paths';
import { changeOf, type Change } from './change';
import { fitOf, fitPatch } from './fit';

/**
 * The note is written before the trail. Should the second not follow, the proposal stays pending with its change
 * already there, and approving it again only closes it.
 */
export async function applyProposal(
  context: Context,
  record: SignoffRecord,
  steps: readonly Step[],
  edited?: Pick<Change, 'base' | 'patch'>,
): Promise<void> {
  const proposed = changeOf(record.payload);
  const change = edited
    ? { ...proposed, ...edited, append: undefined, property: undefined, amended: true }
    : proposed;
  const amend = edited ? [{ action: 'amend', to: 'pending', part: { name: 'change', value: change } }] : [];
  const added = edited ? byteLength(inertJson(change)) : 0;
  if (byteLength(record.notes[0]?.text ?? '') + added > MAX_OWN_FILE_BYTES) {
    throw new SignoffError('refused', (t) => t.records.tooLargeToKeep(record.type.kind));
  }
  await makeChange(context, record, change, edited !== undefined);
  await advance(context, record, 'approve', [...amend, ...steps], steps[0]?.why);
  if (change.fold) await markFolded(context, change.fold.handoff);
}

/** Checked afresh: the note, the rules and the proposal's own text may all have changed. */
async function makeChange(
  context: Context,
  { id, title, trail }: SignoffRecord,
  change: Change,
  isEdited: boolean,
): Promise<void> {
  const { files, control } = context;
  const { path, mode, reason, job, run, fold, promotion } = change;
  const author = trail[0]?.by ?? '';
  if (control.problem && control.problem.path !== path)
    throw new SignoffError('invalid-input', control.problem.message);
  if (leavesVault(path) || tidyPath(path) !== path)
    throw new SignoffError('refused', (t) => t.files.outside(path));
  const destination = await destinationAt({ ...context, caller: author }, path);
  if (!fold || author !== PERSON) await checkOpen(context, destination);
  if (destination.path !== path)
    throw new SignoffError('conflict', (t) => t.proposals.leadsElsewhere(path, destination.path));

  const about = { proposal: id, author, job, run };
  if (mode === 'archive' && !fold) return void (await archive(context, path, about));

  const before = await files.readForEdit(path);
  const { text: after, misfit } = isEdited
    ? fitPatch(control, change, before)
    : await fitOf(context, change, before);
  if (misfit) throw new SignoffError('conflict', (t) => t.proposals.nothingWritten(misfit(t)));
  const leaving =
    promotion && (await hotChange({ ...context, caller: author }, promotion, { path, text: after }));
  const needsLink = before === null && (promotion !== undefined || reason?.startsWith(FILING));
  const summary = promotion
    ? promotionSummary(promotion, id)
    : needsLink
      ? together(reason ?? title, id)
      : reason || title;
  const described = {
    action: 'write',
    summary,
    mode: fold ? 'fold' : mode,
    handoff: fold?.handoff,
    ...about,
  };
  if (after !== before)
    await commitText(context, { path, before, after, isShared: mode === 'append' }, described);
  // Imported late, since it comes back to the write path, which leads here.
  if (needsLink)
    await (await import('../memory/link-from-daily')).linkFromDaily(context, path, { reason: summary, run });
  if (leaving) await commitText(context, leaving, { ...described, mode: 'replace' });
}
