import { SignoffError } from '../../base/errors';
import { byteLength } from '../../base/text/decode';
import type { Context } from '../../vault/context';
import { MAX_OWN_FILE_BYTES } from '../../vault/own-note';
import { newLogEntry, writeLogEntry, type LogEntryInput } from '../log/append-log';
import type { LogEntry } from '../log/log-entry';
import { journalPath, pendingWriteIn, wasWritten, type PendingWrite } from './journal';
import { endTask, journalText, pendingFolder, pendingPath } from './pending';
import type { Reverse } from './reverse';

/** No write takes this long, so an older journal was left by a crash and is not a concurrent write. */
const CONCURRENT_WRITE_MS = 10_000;
const MAX_ATTEMPTS = 30;
const WORKING = { isWorkingFile: true };

/**
 * Runs `work` so that a crash at any point leaves either no change, or a change that `writeRecovery` will log.
 * `reverses` are the ways to undo it, the best first. Without any, it cannot be undone.
 */
export async function journaled(
  context: Context,
  { mark, ...input }: LogEntryInput & Pick<PendingWrite, 'mark'>,
  reverses: readonly Reverse[],
  work: () => Promise<void>,
): Promise<LogEntry> {
  const { files } = context;
  const entry = newLogEntry(context, input);
  const { write, text } = firstThatFits({ entry, mark }, reverses);
  const pending = pendingPath(context, entry.id);
  await announce(context, entry, text);
  try {
    await work();
    // The entry's paths are redacted, so a file whose path looked like a secret cannot be read back to verify it.
    if (entry.paths[0] === input.paths?.[0] && !(await wasWritten(context, write)))
      throw new SignoffError('conflict', (t) => t.files.overwritten(entry.paths[0] ?? ''));
  } catch (error) {
    await endTask(context, pending);
    throw error;
  }
  try {
    await writeLogEntry(context, entry);
    await (write.reverse ? files.move(pending, journalPath(context, entry)) : files.remove(pending, WORKING));
  } catch {
    // The write succeeded, and an error would make the caller repeat it. Recovery will log it from the journal.
  }
  return entry;
}

/**
 * Saves the journal, and waits while another program is about to write the same file. The plugin and the command share
 * no lock, but each saves its journal before looking for others, so at least one sees the other and backs off.
 */
async function announce(context: Context, entry: LogEntry, text: string): Promise<void> {
  const { files } = context;
  const path = pendingPath(context, entry.id);
  const isConcurrent = (other: LogEntry | undefined) =>
    other !== undefined &&
    other.device !== entry.device &&
    other.paths[0] === entry.paths[0] &&
    Math.abs(Date.parse(other.at) - Date.parse(entry.at)) < CONCURRENT_WRITE_MS;
  for (let attempt = 1; ; attempt++) {
    await files.create(path, text);
    const others = (await files.peek(pendingFolder(context))).filter((other) => other !== text);
    if (attempt === MAX_ATTEMPTS || !others.some((other) => isConcurrent(pendingWriteIn(other)?.entry)))
      return;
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
