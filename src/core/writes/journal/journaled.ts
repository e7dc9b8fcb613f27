import { phraseOf, SignoffError } from '../../base/errors';
import type { Context } from '../../vault/context';
import { newLogEntry, type LogEntryInput } from '../log/append-log';
import type { LogEntry } from '../log/log-entry';
import { finishWrite, journalSchema, wasWritten, type Journal } from './journal';
import { endTask, pendingTasks, startTask } from './pending';

/** No write takes this long, so an older journal was left by a crash and is not a concurrent write. */
const CONCURRENT_WRITE_MS = 10_000;
const MAX_ATTEMPTS = 30;

/** Runs `work` so that a crash at any point leaves either no change, or a change that `writeRecovery` will log. */
export async function journaled(
  context: Context,
  { mark, texts, move, ...input }: LogEntryInput & Omit<Journal, 'entry'>,
  work: () => Promise<void>,
): Promise<LogEntry> {
  const entry = newLogEntry(context, input);
  const journal = { entry, texts, move, mark };
  const pending = await announce(context, journal).catch((error: unknown) => {
    // The journal holds both texts, so it is the first to find a disk full. Its own name would tell the caller nothing.
    throw error instanceof SignoffError
      ? new SignoffError(error.code, (t) => t.files.notChanged(entry.paths[0] ?? '', error.phrase(t)))
      : error;
  });
  try {
    await work();
    // The entry's paths are redacted, so a file whose path looked like a secret cannot be read back to verify it.
    if (entry.paths[0] === input.paths?.[0] && !(await wasWritten(context, journal)))
      throw new SignoffError('conflict', (t) => t.files.overwritten(entry.paths[0] ?? ''));
  } catch (error) {
    // A move that could be neither finished nor taken back keeps its journal.
    if (move && (await wasWritten(context, journal)))
      throw new SignoffError('io', (t) => t.files.unfinished(move.from, phraseOf(error)(t)));
    await endTask(context, pending);
    throw error;
  }
  // The write succeeded, and an error would make the caller repeat it. Recovery will log it from the journal.
  await finishWrite(context, journal, pending).catch(() => undefined);
  return entry;
}

/**
 * Saves the journal, and waits while another program is about to write the same file. The plugin and the command share
 * no lock, but each saves its journal before looking for others, so at least one sees the other and backs off.
 */
async function announce({ files }: Context, journal: Journal): Promise<string> {
  const { entry } = journal;
  const isConcurrent = ({ task: { entry: other } }: { task: Journal }) =>
    other.device !== entry.device &&
    other.paths[0] === entry.paths[0] &&
    Math.abs(Date.parse(other.at) - Date.parse(entry.at)) < CONCURRENT_WRITE_MS;
  for (let attempt = 1; ; attempt++) {
    const path = await startTask(files, entry.id, journal);
    const others = await pendingTasks<Journal>(files, journalSchema, path);
    if (attempt === MAX_ATTEMPTS || !others.some(isConcurrent)) return path;
    await files.removeHidden(path);
    await files.giveWay();
  }
}
