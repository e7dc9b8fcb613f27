import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { jsonHash } from '../../base/hash';
import { makePatch } from '../../base/patch/make-patch';
import type { SignoffRecord } from '../../records/record';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { checkWritable } from '../../writes/check-write';
import { destinationAt } from '../../writes/destination';
import { hashOf } from '../../writes/journal/reverse';
import { factsOf } from '../handoffs/waiting';
import type { ProposedChange } from '../proposals/change';
import { propose } from '../proposals/propose';
import { checkedFold } from './fold-change';
import { closeOutdatedFolds } from './settle-fold';

/** Proposes a handoff's facts for the canonical note. A fold that is already waiting is given again. */
export async function draftFold(context: Context, handoff: SignoffRecord) {
  const { control, files, caller, t } = context;
  const { id, status, hash, title } = handoff;
  if (status !== 'accepted')
    throw new SignoffError('refused', (t) => t.records.wrongState(id, status, 'fold', ['accepted']));
  if (factsOf(handoff).length === 0) throw new SignoffError('refused', (t) => t.facts.nothingToFold(id));

  const destination = await destinationAt(context, canonicalPath(control));
  // Closing the note to agents does not close it to the person.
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
  const proposed = await propose(context, change, t.facts.onlyByYou);
  if (caller === PERSON) await closeOutdatedFolds(context, id);
  return proposed;
}
