import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { hashOf, jsonHash } from '../../base/hash';
import { makePatch } from '../../base/patch/make-patch';
import { getRecord, loadRecords } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { advance } from '../../records/store';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { checkWritable } from '../../writes/check-write';
import { destinationAt } from '../../writes/destination';
import type { LogEntry } from '../../writes/log/log-entry';
import { factsOf, wasFolded } from '../handoffs/waiting';
import { changeOf, type ProposedChange } from '../proposals/change';
import { propose } from '../proposals/propose';
import { checkedFold } from './fold-facts';

/**
 * Proposes a handoff's facts for the canonical note. If that fold is already pending, returns the existing proposal.
 */
export async function draftFold(context: Context, handoff: SignoffRecord) {
  const { control, files, caller } = context;
  const { id, status, hash, title } = handoff;
  if (status !== 'accepted')
    throw new SignoffError('refused', (t) => t.records.wrongState(id, status, 'fold', ['accepted']));
  if (factsOf(handoff).length === 0) throw new SignoffError('refused', (t) => t.facts.nothingToFold(id));

  const destination = await destinationAt(context, canonicalPath(control));
  // A rule that closes the note to agents does not apply to the person.
  if (caller !== PERSON) await checkWritable(context, destination);
  const { path } = destination;
  const before = await files.readForEdit(path);
  const { text, rows } = await checkedFold(context, handoff, path, before);
  const fold = { handoff: id, hash };
  const change: ProposedChange = {
    path,
    mode: 'edit',
    reason: title,
    request: jsonHash(fold).slice(0, 16),
    base: hashOf(before) ?? null,
    patch: makePatch(before ?? '', text),
    fold,
    replaces: rows.map(({ was }) => was),
  };
  const proposed = await propose(context, change, (t) => t.facts.onlyByYou);
  if (caller === PERSON) await closeOutdatedFolds(context, id);
  return proposed;
}

const FOLD = { action: 'fold', to: 'folded' };

/** Maps the log `mode` of a fold, or of an undone fold, to the mode of the write that undoes it. */
const FOLD_MODES = { fold: 'unfold', unfold: 'fold' } as const;

export async function markFolded(context: Context, id: string): Promise<void> {
  await advance(context, await getRecord(context, id, 'handoff'), 'fold', [FOLD]);
  await closeOutdatedFolds(context, id);
}

/** Rejects a handoff's outdated folds, such as earlier drafts or another device's, which would otherwise stay open. */
export async function closeOutdatedFolds(context: Context, handoff: string): Promise<void> {
  for (const record of (await loadRecords(context, { kinds: ['proposal'], omitOld: ['applied', 'rejected'] }))
    .records) {
    if (record.status !== 'outdated' || changeOf(record.payload).fold?.handoff !== handoff) continue;
    await advance(context, record, 'reject', [
      { action: 'reject', to: 'rejected', why: (t) => t.log.stored.foldReplaced },
    ]);
  }
}

/** The log fields for undoing `entry`, if it is a fold or an undone fold. */
export function reverseOfFold({ mode, handoff }: LogEntry) {
  return handoff && (mode === 'fold' || mode === 'unfold') ? { mode: FOLD_MODES[mode], handoff } : undefined;
}

/** Updates a handoff's status after its fold is undone or redone. A handoff that has moved on since is left alone. */
export async function followUndo(context: Context, mode: keyof typeof FOLD_MODES, id: string): Promise<void> {
  const { records } = await loadRecords(context, { kinds: ['handoff'] });
  const record = records.find((each) => each.id === id);
  if (!record) return;
  const { status, last } = record;
  if (mode === 'fold' && status === 'accepted' && last.action === 'unfold') await markFolded(context, id);
  if (mode === 'unfold' && wasFolded(record))
    await advance(context, record, mode, [
      { action: mode, to: 'accepted', why: (t) => t.log.stored.foldUndone },
    ]);
}
