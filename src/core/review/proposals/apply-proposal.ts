import { hotChange } from '../../assistant/memory/hot-change';
import { PERSON } from '../../base/caller';
import { phraseOf, SignoffError } from '../../base/errors';
import { byteLength } from '../../base/text/decode';
import { inertJson } from '../../base/text/inert';
import { leavesVault, normalizeVaultPath } from '../../base/vault/paths';
import { archive } from '../../health/fixes/archive';
import type { SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { MAX_OWN_FILE_BYTES } from '../../vault/own-note';
import { commitText } from '../../writes/commit';
import { checkWritable, destinationAt } from '../../writes/destination';
import { amended, describeWrite, needsLink, type Approval } from './approval';
import type { ProposedChange } from './change';
import { beginApproval, closeApproval, endApproval, hasWritten } from './finish-approval';
import { fitOf, fitPatch } from './fit';

/** The note is written before the trail. What a crash or a full disk leaves undone, the next change finishes. */
export async function applyProposal(
  context: Context,
  record: SignoffRecord,
  approval: Approval,
): Promise<void> {
  const change = amended(record, approval);
  const added = approval.edited ? byteLength(inertJson(change)) : 0;
  if (byteLength(record.notes[0]?.text ?? '') + added > MAX_OWN_FILE_BYTES) {
    throw new SignoffError('refused', (t) => t.records.tooLargeToKeep(record.type.kind));
  }
  const begun = await beginApproval(context, record, approval);
  try {
    await makeChange(context, record, change, approval.edited !== undefined);
    await closeApproval(context, record, approval);
  } catch (error) {
    if (await hasWritten(context, begun)) {
      const code = error instanceof SignoffError ? error.code : 'io';
      throw new SignoffError(code, (t) => t.files.unfinished(change.path, phraseOf(error)(t)));
    }
    await endApproval(context, begun);
    throw error;
  }
  await endApproval(context, begun);
}

/** Checked afresh: the note, the rules and the proposal's own text may all have changed. */
async function makeChange(
  context: Context,
  record: SignoffRecord,
  change: ProposedChange,
  isEdited: boolean,
): Promise<void> {
  const { files, control } = context;
  const { path, mode, job, run, fold, promotion } = change;
  const author = record.trail[0]?.by ?? '';
  if (control.problem && control.problem.path !== path)
    throw new SignoffError('invalid-input', control.problem.message);
  if (leavesVault(path) || normalizeVaultPath(path) !== path)
    throw new SignoffError('refused', (t) => t.files.outside(path));
  const destination = await destinationAt({ ...context, caller: author }, path);
  if (!fold || author !== PERSON) await checkWritable(context, destination);
  if (destination.path !== path)
    throw new SignoffError('conflict', (t) => t.proposals.leadsElsewhere(path, destination.path));

  if (mode === 'archive' && !fold)
    return void (await archive(context, path, { proposal: record.id, author, job, run }));

  const before = await files.readForEdit(path);
  const { text: after, outdatedReason } = isEdited
    ? fitPatch(control, change, before)
    : await fitOf(context, change, before);
  if (outdatedReason)
    throw new SignoffError('conflict', (t) => t.proposals.nothingWritten(outdatedReason(t)));
  const leaving =
    promotion && (await hotChange({ ...context, caller: author }, promotion, { path, text: after }));
  const described = describeWrite(record, change, before === null);
  if (after !== before)
    await commitText(context, { path, before, after, isShared: mode === 'append' }, described);
  // Imported late, since it comes back to the write path, which leads here.
  if (needsLink(change, before === null))
    await (
      await import('../../assistant/memory/link-from-daily')
    ).linkFromDaily(context, path, { reason: described.summary, run });
  if (leaving) await commitText(context, leaving, { ...described, mode: 'replace' });
}
