import * as z from 'zod/mini';
import { hashOf } from '../../base/hash';
import { joinPath } from '../../base/paths';
import { revertText } from '../../markdown/edits/revert';
import type { Context } from '../../vault/context';
import { findReplica, historyFolder, joinReplica } from '../../vault/replica';
import { writeLogEntry } from '../log/append-log';
import type { LogEntry } from '../log/log-entry';
import { carryOutMove, hasMoveBegun, journaledMoveSchema, type JournaledMove } from './journaled-move';
import { pendingTasks, type Recovery } from './pending';

export const journalSchema = z.object({
  entry: z.looseObject({
    id: z.string(),
    at: z.string(),
    agent: z.string(),
    action: z.string(),
    summary: z.string(),
    paths: z.array(z.string()).check(z.minLength(1)),
  }),
  texts: z.optional(
    z.object({ path: z.string(), before: z.nullable(z.string()), after: z.nullable(z.string()) }),
  ),
  move: z.optional(journaledMoveSchema),
  mark: z.optional(z.string()),
});

/** A write that is about to be made, with its log entry. */
export interface Journal {
  readonly entry: LogEntry;
  /** What the history keeps of the write, where null means no file. A move and a write to a record have none. */
  readonly texts?: { readonly path: string; readonly before: string | null; readonly after: string | null };
  readonly move?: JournaledMove;
  /** Text that the file holds if, and only if, the write was made. */
  readonly mark?: string;
}

/** The start of the name of a journal that waits in the history's folder for the next snapshot to take it in. */
export const JOURNAL_PREFIX = 'write-';
const MOST_JOURNALS = 50;

/** Logs a write that has been made, and hands its journal to the history, so that a writer need not load that. */
export async function finishWrite(
  context: Context,
  { entry, texts, move }: Journal,
  path: string,
): Promise<void> {
  // After a crash the line may be in the log already. Readers count a repeated line once.
  await writeLogEntry(context, entry);
  if (!texts && !move) return context.files.removeHidden(path);
  const name = `${JOURNAL_PREFIX}${Date.parse(entry.at)}-${entry.id}.json`;
  await context.files.moveHidden(path, joinPath(historyFolder(await joinReplica(context)), name));
}

/** Whether so many journals wait that reading the history has become slow. */
export async function isSnapshotDue(device: Parameters<typeof findReplica>[0]): Promise<boolean> {
  const names = await device.files.listHidden(historyFolder((await findReplica(device)).id));
  return names.filter((name) => name.startsWith(JOURNAL_PREFIX)).length >= MOST_JOURNALS;
}

export const writeRecovery: Recovery<Journal> = {
  schema: journalSchema,
  startOf: ({ entry }) => entry,
  async finish(context, journal, path) {
    if (!(await wasWritten(context, journal))) return;
    try {
      if (journal.move) await carryOutMove(context, journal.move, true);
    } catch (error) {
      // A move that has been taken back is over.
      if (await wasWritten(context, journal)) throw error;
      return;
    }
    await finishWrite(context, journal, path);
  },
};

/** Writes that were made but may not be logged yet, so that they show before they are recovered. */
export async function unfinishedWrites(context: Context): Promise<Journal[]> {
  const journals = [];
  for (const { task } of await pendingTasks<Journal>(context.files, journalSchema))
    if (await wasWritten(context, task)) journals.push(task);
  return journals;
}

/** A move counts from its first step, since recovery takes the rest. */
export async function wasWritten(context: Context, { entry, texts, move, mark }: Journal): Promise<boolean> {
  if (move) return hasMoveBegun(context, move);
  const path = texts?.path ?? entry.paths[0] ?? '';
  const current = await context.files.read(path).catch(() => null);
  const hash = hashOf(current);
  if (hash === entry.after || hash === entry.before) return hash === entry.after;
  if (mark !== undefined) return current?.includes(mark) ?? false;
  if (!texts || texts.before === null || texts.after === null || current === null) return true;
  // The note has been edited since. The write was made unless undoing it would change nothing.
  const { text, collisions } = revertText(texts.before, texts.after, current);
  return text !== current || collisions.length > 0;
}
