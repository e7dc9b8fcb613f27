import * as z from 'zod/mini';
import { joinPath } from '../../base/paths';
import { foldersOf } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { writeLogEntry } from '../log/append-log';
import type { LogEntry } from '../log/log-entry';
import { parseJournalText, pendingTasks, type Recovery } from './pending';
import { hashOf, reversed, reverseSchema, type Journal, type Reverse } from './reverse';

const pendingWriteSchema = z.object({
  entry: z.looseObject({
    id: z.string(),
    at: z.string(),
    agent: z.string(),
    action: z.string(),
    summary: z.string(),
    paths: z.array(z.string()).check(z.minLength(1)),
  }),
  reverse: z.optional(reverseSchema),
  mark: z.optional(z.string()),
});

/** A write that is about to be made, with its log entry. Writes to records and lists have no reverse. */
export interface PendingWrite {
  readonly entry: LogEntry;
  readonly reverse?: Reverse;
  /** Text that the file holds if, and only if, the write was made. */
  readonly mark?: string;
}

export function journalPath(
  { control }: Context,
  { id, at }: LogEntry,
  folder = control.folders.undo,
): string {
  return joinPath(folder, at.slice(0, 10), `${id}.md`);
}

export function pendingWriteIn(text: string | null): PendingWrite | undefined {
  return parseJournalText(text, pendingWriteSchema);
}

export async function readJournal({ files }: Context, path: string): Promise<Journal | null> {
  const write = pendingWriteIn(await files.read(path));
  return write?.reverse ? { ...write, reverse: write.reverse } : null;
}

/** Reads what was kept to undo a logged write. */
export async function journalOf(context: Context, entry: LogEntry): Promise<Journal | null> {
  for (const folder of foldersOf(context.control.folders, 'undo')) {
    const journal = await readJournal(context, journalPath(context, entry, folder));
    if (journal) return journal;
  }
  return null;
}

/** Logs a write that was made before a crash, and keeps its reverse for undo. */
export const writeRecovery: Recovery<PendingWrite> = {
  schema: pendingWriteSchema,
  startOf: ({ entry }) => entry,
  async finish(context, write, path) {
    if (!(await wasWritten(context, write))) return;
    // The line may be in the log already. Readers count a repeated line once.
    await writeLogEntry(context, write.entry);
    const kept = journalPath(context, write.entry);
    if (write.reverse && !(await context.files.stat(kept))) await context.files.move(path, kept);
  },
};

/** Writes that were made but may not be logged yet, so that the log shows them before they are recovered. */
export async function unloggedEntries(context: Context): Promise<LogEntry[]> {
  const entries = [];
  for (const { task } of await pendingTasks<PendingWrite>(context, pendingWriteSchema))
    if (await wasWritten(context, task)) entries.push(task.entry);
  return entries;
}

export async function wasWritten(
  { files }: Context,
  { entry, reverse, mark }: PendingWrite,
): Promise<boolean> {
  const [path = '', movedTo = ''] = entry.paths;
  if (reverse?.kind === 'move-back') return (await files.stat(movedTo)) !== null;
  const current = await files.read(path).catch(() => null);
  const hash = hashOf(current);
  if (hash === entry.after) return true;
  // The note has been edited since. The write was made unless undoing it would change nothing.
  if (reverse) return reversed({ entry, reverse }, current)?.text !== current;
  return mark === undefined ? hash !== entry.before : (current?.includes(mark) ?? false);
}
