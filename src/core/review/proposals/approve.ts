import * as z from 'zod/mini';
import { PERSON } from '../../base/caller';
import { phraseOf, SignoffError } from '../../base/errors';
import { leavesVault, normalizeVaultPath } from '../../base/paths';
import { byteLength } from '../../base/text/decode';
import { inertJson } from '../../base/text/inert';
import { dayAfter, isDay, timestampIn } from '../../base/time';
import { getRecord } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { advance } from '../../records/store';
import type { Context } from '../../vault/context';
import { MAX_OWN_FILE_BYTES } from '../../vault/own-note';
import { checkWritable } from '../../writes/check-write';
import type { TextChange } from '../../writes/commit';
import { destinationAt } from '../../writes/destination';
import { endTask, startTask, type Recovery } from '../../writes/journal/pending';
import { readLog } from '../../writes/log/read-log';
import { hasReverse, undoneIn } from '../../writes/log/undo-state';
import { changeOf, editedSchema, type ProposedChange } from './change';
import type { ApprovedChange, ChangeKind } from './change-kind';
import { changeKindOf, editChange } from './edit-change';

const pendingApprovalSchema = z.object({
  proposal: z.string(),
  hash: z.string(),
  at: z.string().check(z.refine((at) => isDay(at.slice(0, 10)))),
  device: z.string(),
  relayedBy: z.optional(z.string()),
  why: z.optional(z.string()),
  edited: z.optional(editedSchema),
});

/** The task file of an approval in progress. Anyone could forge it, so it counts only once the log shows its write. */
type PendingApproval = z.output<typeof pendingApprovalSchema>;

/** The comment and edits that the person gave with an approval. */
type Approval = Pick<PendingApproval, 'why' | 'edited'>;

/** Writes the note, then the proposal's trail. `approvalRecovery` finishes what a crash or a full disk interrupts. */
export async function applyProposal(
  context: Context,
  kind: ChangeKind,
  record: SignoffRecord,
  approval: Approval,
): Promise<void> {
  const { files, ids, clock, control, relayedBy } = context;
  const approved = approvedChange(record, approval);
  const added = approval.edited ? byteLength(inertJson(approved.change)) : 0;
  if (byteLength(record.notes[0]?.text ?? '') + added > MAX_OWN_FILE_BYTES)
    throw new SignoffError('refused', (t) => t.records.tooLargeToKeep(record.type.kind));

  const at = timestampIn(clock.now(), control.policy.timezone);
  const pending = {
    ...approval,
    proposal: record.id,
    hash: record.hash,
    at,
    device: ids.device(),
    relayedBy,
  };
  const taskPath = await startTask(files, `approval-${ids.next()}`, pending);
  try {
    await checkStillAllowed(context, kind, approved);
    const fitting = approval.edited ? editChange : kind;
    await kind.write(context, approved, () => fittedText(context, fitting, approved.change));
    await markApplied(context, record, approval);
    await kind.afterApplied?.(context, approved.change);
  } catch (error) {
    if (await hasWritten(context, pending)) {
      const code = error instanceof SignoffError ? error.code : 'io';
      throw new SignoffError(code, (t) => t.files.unfinished(approved.change.path, phraseOf(error)(t)));
    }
    await endTask(context, taskPath);
    throw error;
  }
  await endTask(context, taskPath);
}

/** Finishes an interrupted approval if its note was written, and otherwise discards it. */
export function approvalRecovery(kinds: readonly ChangeKind[]): Recovery<PendingApproval> {
  const resume = async (context: Context, pending: PendingApproval) => {
    const record = await getRecord(context, pending.proposal, 'proposal');
    const approved = approvedChange(record, pending);
    const kind = changeKindOf(kinds, approved.change);
    if (record.last.to === 'pending' && record.hash === pending.hash) {
      await kind.resume?.(context, approved);
      await markApplied(context, record, pending);
    } else if (record.status !== 'applied') return;
    await kind.afterApplied?.(context, approved.change);
  };
  return {
    schema: pendingApprovalSchema,
    startOf: (pending) => pending,
    async finish(context, pending) {
      try {
        if (await hasWritten(context, pending))
          await resume({ ...context, caller: PERSON, relayedBy: pending.relayedBy }, pending);
      } catch (error) {
        // A disk error may pass, so it is retried. Any other error, such as a fork, leaves a record in the Inbox.
        if (!(error instanceof SignoffError) || error.code === 'io') throw error;
      }
    },
  };
}

function approvedChange({ id, type, trail, payload }: SignoffRecord, { edited }: Approval): ApprovedChange {
  const proposed = changeOf(payload);
  const change = edited
    ? { ...proposed, ...edited, append: undefined, property: undefined, amended: true }
    : proposed;
  const { mode, reason, job, run, amended } = change;
  const author = trail[0]?.by ?? '';
  return {
    change,
    id,
    author,
    details: {
      action: 'write',
      summary: reason || ((t) => type.title(payload, t)),
      mode,
      proposal: id,
      author,
      job,
      run,
      amended,
    },
  };
}

/** Checks the write again, since the rules or the proposal's own text may have been edited after it was proposed. */
async function checkStillAllowed(
  context: Context,
  kind: ChangeKind,
  { change: { path }, author }: ApprovedChange,
): Promise<void> {
  const { problem } = context.control;
  if (problem && problem.path !== path) throw new SignoffError('invalid-input', problem.message);
  if (leavesVault(path) || normalizeVaultPath(path) !== path)
    throw new SignoffError('refused', (t) => t.files.outside(path));
  // A move checks both of its ends itself.
  if (kind.movesPath) return;
  const destination = await destinationAt({ ...context, caller: author }, path);
  if (!kind.isDerived || author !== PERSON) await checkWritable(context, destination);
  if (destination.path !== path)
    throw new SignoffError('conflict', (t) => t.proposals.leadsElsewhere(path, destination.path));
}

async function fittedText(context: Context, kind: ChangeKind, change: ProposedChange): Promise<TextChange> {
  const { path } = change;
  const before = await context.files.readForEdit(path);
  const { text: after, outdatedReason } = await kind.fit(context, change, before);
  if (outdatedReason)
    throw new SignoffError('conflict', (t) => t.proposals.nothingWritten(outdatedReason(t)));
  return { path, before, after };
}

function markApplied(context: Context, record: SignoffRecord, approval: Approval): Promise<void> {
  const { why, edited } = approval;
  const part = { name: 'change', value: approvedChange(record, approval).change };
  const amend = edited ? [{ action: 'amend', to: 'pending', part }] : [];
  return advance(
    context,
    record,
    'approve',
    [...amend, { action: 'apply', to: 'applied', why, signs: true }],
    why,
    edited && { amended: true },
  );
}

async function hasWritten(context: Context, { proposal, at, device }: PendingApproval): Promise<boolean> {
  const { entries } = await readLog(context, { since: dayAfter(at.slice(0, 10), -1), limit: Infinity });
  const undone = undoneIn(entries);
  return entries.some(
    (entry) =>
      hasReverse(entry) &&
      entry.proposal === proposal &&
      entry.agent === PERSON &&
      entry.device === device &&
      Date.parse(entry.at) >= Date.parse(at) &&
      !undone.has(entry.id),
  );
}
