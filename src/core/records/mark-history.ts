import { isWithin } from '../base/vault/paths';
import type { Context } from '../vault/context';
import { addToHistory, markOf } from './history';
import { listRecordFiles, readRecordFiles } from './record-files';

/** Starts watching some record folders, and notes what lies in them now as history. */
export async function markHistory(context: Context, folders: readonly string[]): Promise<void> {
  const paths = (await listRecordFiles(context)).filter((path) =>
    folders.some((folder) => isWithin(path, folder)),
  );
  const { loose } = await readRecordFiles(context, paths);
  await addToHistory(context, [
    ...folders.map((path) => ({ action: 'folder', path }) as const),
    ...loose.map(({ path, text }) => ({ action: 'earlier', ...markOf(path, text) }) as const),
  ]);
}
