import { SignoffError } from '../../base/errors';
import { byteLength } from '../../base/text/decode';
import type { Context } from '../../vault/context';
import { MAX_OWN_FILE_BYTES } from '../../vault/own-note';
import { newLogEntry, writeLogEntry, type LogEntryInput } from '../log/append-log';
import type { LogEntry } from '../log/log-entry';
import { hasHappened, journalPath, pendingWriteIn, type PendingWrite } from './journal';
import { endTask, journalText, pendingFolder, pendingPath } from './pending';
import type { Reverse } from './reverse';

/** No write takes this long, so an older journal is one that a crash left. */
const RIVAL_MS = 10_000;
const MOST_TURNS = 30;
const WORKING = { isWorkingFile: true };

/**
 * Does `work` so that a crash at any point leaves either no change, or one that `writeRecovery` will log.
 * `reverses` are the ways to take it back, the best first. Without any, it cannot be undone.
 */
export async function journaled(
  context: Context,
  { mark, ...happening }: LogEntryInput & Pick<PendingWrite, 'mark'>,
  reverses: readonly Reverse[],
  work: () => Promise<void>,
): Promise<LogEntry> {
  const { files } = context;
  const entry = newLogEntry(context, happening);
  const { write, text } = firstThatFits({ entry, mark }, reverses);
  const pending = pendingPath(context, entry.id);
  await announce(context, entry, text);
  try {
    await work();
    // The entry's paths are redacted, so one that looked like a secret cannot be looked at again.
    if (entry.paths[0] === happening.paths?.[0] && !(await hasHappened(context, write)))
      throw new SignoffError('conflict', (t) => t.files.overwritten(entry.paths[0] ?? ''));
  } catch (error) {
    await endTask(context, pending);
    throw error;
  }
  try {
    await writeLogEntry(context, entry);
    await (write.reverse ? files.move(pending, journalPath(context, entry)) : files.remove(pending, WORKING));
  } catch {
    // The write is made, and an error would have it sent again. Its journal stands in for the line until it is mended.
  }
  return entry;
}

/**
 * The plugin and the command share no lock. But each saves its journal before it looks for the other's, so of two that
 * are about to write one file, at least one sees the other, and steps back.
 */
async function announce(context: Context, entry: LogEntry, text: string): Promise<void> {
  const { files } = context;
  const path = pendingPath(context, entry.id);
  const isRival = (other: LogEntry | undefined) =>
    other !== undefined &&
    other.device !== entry.device &&
    other.paths[0] === entry.paths[0] &&
    Math.abs(Date.parse(other.at) - Date.parse(entry.at)) < RIVAL_MS;
  for (let turn = 1; ; turn++) {
    await files.create(path, text);
    const others = (await files.peek(pendingFolder(context))).filter((other) => other !== text);
    if (turn === MOST_TURNS || !others.some((other) => isRival(pendingWriteIn(other)?.entry))) return;
    await files.remove(path, WORKING);
    await files.giveWay();
  }
}

function firstThatFits(pending: PendingWrite, reverses: readonly Reverse[]) {
  for (const reverse of reverses.length > 0 ? reverses : [undefined]) {
    const write = { ...pending, reverse };
    const text = journalText(write);
    if (byteLength(text) <= MAX_OWN_FILE_BYTES) return { write, text };
  }
  throw new SignoffError('refused', (t) => t.changes.tooLargeToUndo(pending.entry.paths[0] ?? ''));
}
