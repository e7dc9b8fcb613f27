import type { Context } from '../../vault/context';
import { unfinishedWrites } from '../../writes/journal/journal';
import type { LogEntry } from '../../writes/log/log-entry';
import { ABSENT } from '../change';
import { importOldUndoNotes } from '../old-undo-notes';
import { textOf, type FileTexts } from '../sets/file-texts';
import type { History } from '../store/history';

/** The texts from before and after a logged write. Gives undefined unless this device has both. */
export async function textsOfWrite(
  context: Context,
  history: History,
  entry: LogEntry,
): Promise<FileTexts | undefined> {
  const read = async (hashes: readonly (string | undefined)[]) => {
    const [before, after] = [
      await textOf(context, history, hashes[0] ?? ABSENT),
      await textOf(context, history, hashes[1] ?? ABSENT),
    ];
    return before === undefined || after === undefined ? undefined : { before, after };
  };
  const logged = await read([entry.before, entry.after]);
  if (logged) return logged;
  await importOldUndoNotes(context, history);
  const alias = history.aliases.get(entry.id);
  if (alias) return read([alias[1], alias[2]]);
  return (await unfinishedWrites(context)).find((journal) => journal.entry.id === entry.id)?.texts;
}
