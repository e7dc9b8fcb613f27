import { SignoffError } from '../../base/errors';
import { actorOf } from '../../history/actor-of';
import { hasLog } from '../../history/receipts';
import type { History } from '../../history/store/history';
import { applyReverts, versionsOf } from '../../history/undo/apply-reverts';
import type { Revert } from '../../history/undo/plan-revert';
import type { Context } from '../../vault/context';
import { newLogEntry, PATHS_LOGGED, writeLogEntry, type LogEntryInput } from '../../writes/log/append-log';
import { appendReceipt } from '../../writes/log/receipts';
import { WHOLE_SET } from '../../writes/log/undo-state';

/** Changes files at the person's request, as a change set of its own. Returns whether anything changed. */
export async function applyAsSet(
  context: Context,
  history: History,
  edits: readonly Revert[],
  input: LogEntryInput,
) {
  const paths = edits.slice(0, PATHS_LOGGED).map(({ to }) => to);
  const entry = newLogEntry(context, { ...input, paths, mode: WHOLE_SET });
  const { id, summary, says } = entry;
  const { done, failed } = await applyReverts(
    context,
    history,
    { ...actorOf(entry), basis: 'undo', summary, says },
    edits,
  );
  if (done.length > 0 && (await hasLog(context))) {
    await appendReceipt(context, {
      undoes: id,
      group: id,
      summary,
      says,
      versions: done.flatMap(versionsOf),
    });
    await writeLogEntry(context, entry);
  }
  const [failure] = failed;
  if (failure) throw new SignoffError('io', () => failure.message);
  return done.length > 0;
}
