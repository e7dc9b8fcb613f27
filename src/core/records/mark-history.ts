import type { Context } from '../operation';
import { formatEntryLine } from '../text/entry-line';
import { timestampIn } from '../text/time';
import { appendToOwnNote } from '../vault/own-note';
import { isWithin } from '../vault/paths';
import { digestOf } from './drop';
import { historyPath } from './history';
import { listRecordFiles, readRecordFiles } from './record-files';

const INTRO =
  'Jobs and handoffs dropped into these folders are taken in. The files listed as earlier were there before set-up, and are taken in only when you choose them.';

/** Starts watching some record folders, and notes what lies in them now as history. */
export async function markHistory(context: Context, folders: readonly string[]): Promise<void> {
  const { clock, control, files } = context;
  const at = timestampIn(clock.now(), control.policy.timezone);
  const paths = (await listRecordFiles(context)).filter((path) =>
    folders.some((folder) => isWithin(path, folder)),
  );
  const { loose } = await readRecordFiles(context, paths);
  const lines = [
    ...folders.map((path) => ({ action: 'folder', fields: { path } })),
    ...loose.map(({ path, text }) => ({ action: 'earlier', fields: { path, digest: digestOf(text) } })),
  ].map((line) => formatEntryLine({ ...line, at, text: '' }));
  await appendToOwnNote(files, { path: historyPath(control), type: 'drop-folders', intro: INTRO }, lines);
}
