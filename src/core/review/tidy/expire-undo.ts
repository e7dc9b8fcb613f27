import { compareText, nameOf, parentOf } from '../../base/paths';
import { dayAfter, isDay } from '../../base/time';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { UNDO_DAYS } from '../../writes/log/undo-state';

/** The expired undo files, oldest first. An extra day is kept, as a writer in another time zone may be a day behind. */
export async function expiredUndo(context: Context, most: number): Promise<string[]> {
  const { files, control } = context;
  const firstKept = dayAfter(today(context), -UNDO_DAYS - 1);
  const isOld = (folder: string) =>
    parentOf(folder) === control.folders.undo && nameOf(folder) < firstKept && isDay(nameOf(folder));
  const expired = [];
  for (const path of (await files.list(control.folders.undo)).files
    .filter((each) => isOld(parentOf(each)))
    .sort(compareText)) {
    // Check that this is an undo file, since the map may put the undo folder among the person's own notes.
    if (/^signoff: undo\r?$/m.test((await files.read(path).catch(() => null))?.slice(0, 100) ?? ''))
      expired.push(path);
    if (expired.length >= most) break;
  }
  return expired;
}

export async function expireUndo({ files, progress }: Context, paths: readonly string[]): Promise<void> {
  for (const [at, path] of paths.entries()) {
    await files.remove(path, { isWorkingFile: true });
    await progress?.('expiring', at + 1, paths.length);
  }
  for (const folder of new Set(paths.map(parentOf))) await files.removeIfEmpty(folder);
}
