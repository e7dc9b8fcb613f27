import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { redact } from '../../base/secrets/redact';
import { loadRecords } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { createRecord, newRecordId } from '../../records/store';
import type { Context } from '../../vault/context';
import { recordLinker } from '../../vault/link-to';
import { changeOf, isRemembered, isUndecided, type ProposedChange } from './change';
import { rolledProposals } from './month-note';

const DEFAULT_MAX_PENDING = 100;

export interface WriteResult {
  readonly outcome: 'written' | 'proposed';
  /** The id of the log entry, for `undo`, or of the proposal. Null if the write would have changed nothing. */
  readonly id: string | null;
  readonly path: string;
  /** Opens the note, or the proposal, in Obsidian. */
  readonly link: string;
  readonly message: string;
  /** After a write: the note's hash, for the next `base`. */
  readonly hash?: string;
  readonly proposalPath?: string;
}

/** Creates a proposal, or returns an identical pending one. `why` names the rule that prevents a direct write. */
export async function propose(context: Context, change: ProposedChange, why: Phrase): Promise<WriteResult> {
  const { caller, control, t } = context;
  const { path } = change;
  const linkTo = await recordLinker(context);
  const answer = (id: string, proposalPath: string, message: string): WriteResult => ({
    outcome: 'proposed',
    id,
    path,
    proposalPath,
    link: linkTo({ id, path: proposalPath }),
    message,
  });
  const proposals = (await loadRecords(context, { kinds: ['proposal'], omitOld: ['applied'] })).records;
  const same = proposals.filter(({ payload }) => changeOf(payload).request === change.request);
  const waiting = same.find(({ status }) => status === 'pending');
  if (waiting) return answer(waiting.id, waiting.path, t.proposals.alreadyProposed(path, waiting.id));
  // A rejected fold may be proposed again, because its accepted facts keep waiting until they are folded.
  if (!change.fold) checkNotRejected([...same, ...(await rolledProposals(context, change.request))], change);

  const limit = control.policy.maxPendingProposals ?? DEFAULT_MAX_PENDING;
  if (
    proposals.filter(({ status, trail }) => isUndecided(status) && trail[0]?.by === caller).length >= limit
  ) {
    throw new SignoffError('refused', (t) => t.proposals.tooMany(caller, limit));
  }

  const id = newRecordId(context, 'proposal');
  // Says so where an agent's own reason would read as that of an old `remember`.
  const remembered = isRemembered(change) ? (change.remembered ?? false) : undefined;
  const value = { ...change, remembered, reason: change.reason ? redact(change.reason) : undefined };
  const step = { action: 'propose', to: 'pending', why, part: { name: 'change', value } };
  const about = { paths: [path], job: change.job, run: change.run };
  return answer(
    id,
    await createRecord(context, context.recordTypes.proposal, id, [step], about),
    t.proposals.proposed(path, why(t)),
  );
}

/** Refuses a request that was rejected before, unless the note has changed. A nightly job would otherwise repeat it. */
function checkNotRejected(same: readonly SignoffRecord[], { base }: ProposedChange): void {
  const rejected = same.find(
    ({ status, payload }) => status === 'rejected' && changeOf(payload).base === base,
  );
  if (rejected)
    throw new SignoffError('refused', (t) => t.proposals.rejectedBefore(rejected.id, rejected.last.why));
}
