import { writeLogEntry } from '../log/append-log';
import type { LogEntry } from '../log/log-entry';
import type { Context } from '../operation';
import { journalPath, pendingFolder, readJournal, type Journal } from './journal';
import { hashOf, reversed } from './reverse';

/** Another device's journal may be of a write that is going on now, or whose note has not synced yet. */
const OTHERS_GRACE_MS = 24 * 60 * 60 * 1000;

async function pendingJournals(context: Context) {
  const found = [];
  for (const path of (await context.files.list(pendingFolder(context))).files) {
    const journal = await readJournal(context, path);
    if (journal) found.push({ path, entry: journal.entry, happened: await hasHappened(context, journal) });
  }
  return found;
}

/** Writes that were made but may not have reached the log, so that reading shows them before anything mends it. */
export async function unloggedEntries(context: Context): Promise<LogEntry[]> {
  return (await pendingJournals(context)).flatMap(({ entry, happened }) => (happened ? entry : []));
}

/** Finishes the log for writes that a crash cut short, and forgets those that never began. */
export async function recoverJournals(context: Context): Promise<void> {
  const { files, ids, clock } = context;
  for (const { path, entry, happened } of await pendingJournals(context)) {
    if (entry.device !== ids.device() && clock.now().getTime() - Date.parse(entry.at) < OTHERS_GRACE_MS)
      continue;
    // A line that is in the log already is read once all the same.
    if (happened) await writeLogEntry(context, entry);
    const kept = journalPath(context, entry);
    const putAway = happened && !(await files.stat(kept)) ? files.move(path, kept) : files.remove(path);
    // Its writer may have been only slow, and have just done so itself.
    await putAway.catch(() => undefined);
  }
}

async function hasHappened({ files }: Context, journal: Journal): Promise<boolean> {
  const [path = '', movedTo = ''] = journal.entry.paths;
  if (journal.reverse.kind === 'move-back') return (await files.stat(movedTo)) !== null;
  const current = await files.read(path).catch(() => null);
  // Where the note was edited since, it happened unless taking it back would change nothing.
  return hashOf(current) === journal.entry.after || reversed(journal, current)?.text !== current;
}
