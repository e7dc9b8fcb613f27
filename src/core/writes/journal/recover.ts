import { DAY } from '../../base/time-units';
import { nameOf } from '../../base/vault/paths';
import type { Context } from '../../vault/context';
import { writeLogEntry } from '../log/append-log';
import type { LogEntry } from '../log/log-entry';
import { journalPath, pendingFolder, pendingWriteIn, type PendingWrite } from './journal';
import { hashOf, reversed } from './reverse';

/** Another device's journal may be of a write that is going on now, or whose note has not synced yet. */
const OTHERS_GRACE_MS = DAY;

/** How the name of an approval that is under way starts, among the pending writes. */
export const APPROVAL_PREFIX = 'approval-';

async function pendingWrites(context: Context, paths: readonly string[]) {
  const found = [];
  for (const path of paths) {
    const write = pendingWriteIn(await context.files.read(path));
    if (write) found.push({ ...write, path, happened: await hasHappened(context, write) });
  }
  return found;
}

/** Writes that were made but may not have reached the log, so that reading shows them before anything mends it. */
export async function unloggedEntries(context: Context): Promise<LogEntry[]> {
  const { files: paths } = await context.files.list(pendingFolder(context));
  return (await pendingWrites(context, paths)).flatMap(({ entry, happened }) => (happened ? entry : []));
}

/** Finishes the writes and approvals that a crash cut short, and forgets those that never began. */
export async function recoverJournals(context: Context): Promise<void> {
  const { files } = context;
  const { files: paths } = await files.list(pendingFolder(context));
  for (const { path, entry, reverse, happened } of await pendingWrites(context, paths)) {
    if (!isLeftBehind(context, entry)) continue;
    // A line that is in the log already is read once all the same.
    if (happened) await writeLogEntry(context, entry);
    const kept = journalPath(context, entry);
    const isKept = happened && reverse && !(await files.stat(kept));
    // Its writer may have been only slow, and have just put it away itself.
    await (isKept ? files.move(path, kept) : files.remove(path, { isWorkingFile: true })).catch(
      () => undefined,
    );
  }
  for (const path of paths.filter((each) => nameOf(each).startsWith(APPROVAL_PREFIX)))
    await (await import('../../review/proposals/finish-approval')).resumeApproval(context, path);
}

export function isLeftBehind(
  { ids, clock }: Context,
  { at, device }: { at: string; device?: string },
): boolean {
  return device === ids.device() || clock.now().getTime() - Date.parse(at) >= OTHERS_GRACE_MS;
}

export async function hasHappened(
  { files }: Context,
  { entry, reverse, mark }: PendingWrite,
): Promise<boolean> {
  const [path = '', movedTo = ''] = entry.paths;
  if (reverse?.kind === 'move-back') return (await files.stat(movedTo)) !== null;
  const current = await files.read(path).catch(() => null);
  const hash = hashOf(current);
  if (hash === entry.after) return true;
  // Where the note was edited since, it happened unless taking it back would change nothing.
  if (reverse) return reversed({ entry, reverse }, current)?.text !== current;
  return mark === undefined ? hash !== entry.before : (current?.includes(mark) ?? false);
}
