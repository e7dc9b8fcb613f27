import * as z from 'zod/mini';
import { hotChange } from '../../assistant/memory/hot-change';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { dayAfter, isDay, timestampIn } from '../../base/text/time';
import { joinPath } from '../../base/vault/paths';
import { getRecord } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { advance } from '../../records/store';
import type { Context } from '../../vault/context';
import { commitText } from '../../writes/commit';
import { journalText, parseJournalText, pendingFolder } from '../../writes/journal/journal';
import { APPROVAL_PREFIX, isLeftBehind } from '../../writes/journal/recover';
import { hasReverse, undoneIn } from '../../writes/journal/undoable';
import { readLog } from '../../writes/log/read-log';
import { closeOutdatedFolds, markFolded } from '../facts/settle-fold';
import { amended, describeWrite, editedSchema, type Approval } from './approval';
import { changeOf } from './change';

const begunSchema = z.object({
  proposal: z.string(),
  hash: z.string(),
  at: z.string().check(z.refine((at) => isDay(at.slice(0, 10)))),
  device: z.string(),
  relayedBy: z.optional(z.string()),
  why: z.optional(z.string()),
  edited: z.optional(editedSchema),
});

/** An approval that is under way, and the file that says so. That file grants nothing: only a logged write does. */
type PendingApproval = z.output<typeof begunSchema> & { readonly path: string };

export async function beginApproval(
  context: Context,
  record: SignoffRecord,
  approval: Approval,
): Promise<PendingApproval> {
  const { files, ids, clock, control, relayedBy } = context;
  const at = timestampIn(clock.now(), control.policy.timezone);
  const begun = { ...approval, proposal: record.id, hash: record.hash, at, device: ids.device(), relayedBy };
  const path = joinPath(pendingFolder(context), `${APPROVAL_PREFIX}${ids.next()}.md`);
  await files.create(path, journalText(begun));
  return { ...begun, path };
}

export function endApproval({ files }: Context, { path }: PendingApproval): Promise<void> {
  return files.remove(path, { isWorkingFile: true }).catch(() => undefined);
}

/** What follows the write: the proposal's trail, then that of a fold's handoff. */
export async function closeApproval(
  context: Context,
  record: SignoffRecord,
  approval: Approval,
): Promise<void> {
  const { why, edited } = approval;
  const change = amended(record, approval);
  const amend = edited ? [{ action: 'amend', to: 'pending', part: { name: 'change', value: change } }] : [];
  await advance(
    context,
    record,
    'approve',
    [...amend, { action: 'apply', to: 'applied', why, signs: true }],
    why,
  );
  if (change.fold) await markFolded(context, change.fold.handoff);
}

export async function hasWritten(
  context: Context,
  { proposal, at, device }: PendingApproval,
): Promise<boolean> {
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

/** Finishes an approval whose note was written, and forgets one that got no further than the click. */
export async function resumeApproval(context: Context, path: string): Promise<void> {
  const content = parseJournalText(await context.files.read(path), begunSchema);
  if (!content || !isLeftBehind(context, content)) return;
  const begun = { ...content, path };
  try {
    if (await hasWritten(context, begun))
      await finish({ ...context, caller: PERSON, relayedBy: begun.relayedBy }, begun);
  } catch (error) {
    if (!(error instanceof SignoffError)) throw error;
    // A disk may recover. Anything else, such as a fork, leaves a record that the Inbox shows.
    if (error.code === 'io') return;
  }
  await endApproval(context, begun);
}

async function finish(context: Context, begun: PendingApproval): Promise<void> {
  const record = await getRecord(context, begun.proposal, 'proposal');
  const { path, fold, promotion } = changeOf(record.payload);
  if (record.last.to === 'pending' && record.hash === begun.hash) {
    const author = { ...context, caller: record.trail[0]?.by ?? '' };
    const leaving =
      promotion && (await hotChange(author, promotion, { path, text: await context.files.read(path) }));
    const described = { ...describeWrite(record, amended(record, begun), false), mode: 'replace' };
    if (leaving) await commitText(context, leaving, described);
    await closeApproval(context, record, begun);
  } else if (record.status === 'applied' && fold) {
    const { status } = await getRecord(context, fold.handoff, 'handoff');
    await (status === 'accepted' ? markFolded : closeOutdatedFolds)(context, fold.handoff);
  }
}
