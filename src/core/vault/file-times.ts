import { isMarkdown } from '../base/paths';
import { isCanvas } from '../markdown/canvas';
import { isInSystemFolder } from './config/system-folders';
import type { Context } from './context';
import { inSlices } from './in-slices';

/** FAT and some sync services keep file times to two seconds. */
export const FILE_TIME_SLACK = 2000;

export interface TimedNote {
  readonly path: string;
  /** When it was last changed, in epoch milliseconds. */
  readonly at: number;
}

/** Lists the person's notes whose file time is no earlier than `since`, the newest first. */
export async function notesChangedSince(context: Context, since: number): Promise<TimedNote[]> {
  const { files, control } = context;
  const notes: TimedNote[] = [];
  await inSlices(context, 'hashing', (await files.list('')).files, async (paths) => {
    for (const path of paths) {
      const stat = isMarkdown(path) || isCanvas(path) ? await files.stat(path).catch(() => null) : null;
      if (
        stat &&
        stat.modifiedAt >= since &&
        !isInSystemFolder(control.folders, path) &&
        !control.isIgnored(path)
      )
        notes.push({ path, at: stat.modifiedAt });
    }
  });
  return notes.sort((a, b) => b.at - a.at);
}
