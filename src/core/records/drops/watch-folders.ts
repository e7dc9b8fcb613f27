import { isWithin } from '../../base/paths';
import type { Context } from '../../vault/context';
import { listRecordFiles, readRecordFiles } from '../record-files';
import { addToDropList, fingerprintOf } from './drop-list';

/** Starts watching some record folders, and notes what lies in them now as history. */
export async function watchDropFolders(context: Context, folders: readonly string[]): Promise<void> {
  const paths = (await listRecordFiles(context)).filter((path) =>
    folders.some((folder) => isWithin(path, folder)),
  );
  const { loose } = await readRecordFiles(context, paths);
  await addToDropList(context, [
    ...folders.map((path) => ({ action: 'folder', path }) as const),
    ...loose.map(({ path, text }) => ({ action: 'earlier', ...fingerprintOf(path, text) }) as const),
  ]);
}
