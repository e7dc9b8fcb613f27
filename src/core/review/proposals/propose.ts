import { SignoffError } from '../../base/errors';
import { redact } from '../../base/secrets/redact';
import { loadRecords } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { createRecord, newRecordId } from '../../records/store';
import { rolledProposals } from '../../records/tidy/finished-records';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import type { WriteResult } from '../changes/operations';
import { changeOf, type ProposedChange } from './change';
import { isUndecided, proposalType } from './proposal-type';

const DEFAULT_MAX_PENDING = 100;

/** `why` is the rule that keeps the change from being written at once. */
export async function propose(context: Context, change: ProposedChange, why: string): Promise<WriteResult> {
  const { caller, control, t } = context;
  const { path } = change;
  const answer = (id: string, proposalPath: string, message: string): WriteResult => ({
    outcome: 'proposed',
    id,
    path,
    proposalPath,
    link: linkTo(context, proposalPath),
    message,
  });
  const proposals = (await loadRecords(context, { types: [proposalType], omitOld: ['applied'] })).records;
  const same = proposals.filter(({ payload }) => changeOf(payload).request === change.request);
  const waiting = same.find(({ status }) => status === 'pending');
  if (waiting) return answer(waiting.id, waiting.path, t.proposals.alreadyProposed(path, waiting.id));
  // A fold's facts were accepted, and stay waiting until they are folded.
  if (!change.fold) checkNotRejected([...same, ...(await rolledProposals(context, change.request))], change);

  const limit = control.policy.maxPendingProposals ?? DEFAULT_MAX_PENDING;
  if (
    proposals.filter(({ status, trail }) => isUndecided(status) && trail[0]?.by === caller).length >= limit
  ) {
    throw new SignoffError('refused', (t) => t.proposals.tooMany(caller, limit));
  }

  const id = newRecordId(context, proposalType);
  const value = { ...change, reason: change.reason ? redact(change.reason) : undefined };
  const step = { action: 'propose', to: 'pending', why, part: { name: 'change', value } };
  const about = { paths: [path], job: change.job, run: change.run };
  return answer(
    id,
    await createRecord(context, proposalType, id, [step], about),
    t.proposals.proposed(path, why),
  );
}

/** A nightly job would otherwise ask the same thing every night. Once the note has changed, it may ask again. */
function checkNotRejected(same: readonly SignoffRecord[], { base }: ProposedChange): void {
  const rejected = same.find(
    ({ status, payload }) => status === 'rejected' && changeOf(payload).base === base,
  );
  if (rejected)
    throw new SignoffError('refused', (t) => t.proposals.rejectedBefore(rejected.id, rejected.last.why));
}
