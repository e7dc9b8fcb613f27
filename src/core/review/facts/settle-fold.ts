import { getRecord, loadRecords } from '../../records/load-records';
import { advance } from '../../records/store';
import type { Context } from '../../vault/context';
import type { LogEntry } from '../../writes/log/log-entry';
import { wasFolded } from '../handoffs/waiting';
import { changeOf } from '../proposals/change';

const FOLD = { action: 'fold', to: 'folded' };

/** The `mode` in the log of a write that folds a handoff, and of one that takes a fold back. */
const FOLD_MODES = { fold: 'unfold', unfold: 'fold' } as const;

export async function markFolded(context: Context, id: string): Promise<void> {
  await advance(context, await getRecord(context, id, 'handoff'), 'fold', [FOLD]);
  await closeOutdatedFolds(context, id);
}

/** Earlier drafts, and one that another device made, would otherwise stay open for good. */
export async function closeOutdatedFolds(context: Context, handoff: string): Promise<void> {
  for (const record of (await loadRecords(context, { kinds: ['proposal'], omitOld: ['applied', 'rejected'] }))
    .records) {
    if (record.status !== 'outdated' || changeOf(record.payload).fold?.handoff !== handoff) continue;
    await advance(context, record, 'reject', [
      { action: 'reject', to: 'rejected', why: 'Another fold replaced it' },
    ]);
  }
}

/** What the log says of undoing `entry`, where that concerns a fold. */
export function reverseOfFold({ mode, handoff }: LogEntry) {
  return handoff && (mode === 'fold' || mode === 'unfold') ? { mode: FOLD_MODES[mode], handoff } : undefined;
}

/** A handoff is `folded` only while its fold stands. One that has gone another way since is left alone. */
export async function followUndo(context: Context, mode: keyof typeof FOLD_MODES, id: string): Promise<void> {
  const { records } = await loadRecords(context, { kinds: ['handoff'] });
  const record = records.find((each) => each.id === id);
  if (!record) return;
  const { status, last } = record;
  if (mode === 'fold' && status === 'accepted' && last.action === 'unfold') await markFolded(context, id);
  if (mode === 'unfold' && wasFolded(record))
    await advance(context, record, mode, [{ action: mode, to: 'accepted', why: 'Its fold was undone' }]);
}
