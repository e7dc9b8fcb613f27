import { isOwnPlace } from '../control/places';
import { isCanvas } from '../notes/canvas';
import type { Context } from '../operation';
import { isMarkdown } from '../vault/paths';

/** FAT and some sync services keep file times to two seconds. */
export const FILE_TIME_SLACK = 2000;

export interface TimedNote {
  readonly path: string;
  /** Epoch milliseconds. */
  readonly at: number;
}

/** The person's notes whose file time is no earlier than `since`, the newest first. */
export async function notesChangedSince({ files, control }: Context, since: number): Promise<TimedNote[]> {
  const notes = [];
  for (const path of (await files.list('')).files) {
    const stat = isMarkdown(path) || isCanvas(path) ? await files.stat(path).catch(() => null) : null;
    if (stat && stat.modifiedAt >= since) notes.push({ path, at: stat.modifiedAt });
  }
  return notes
    .filter(({ path }) => !isOwnPlace(control.places, path) && !control.isIgnored(path))
    .sort((a, b) => b.at - a.at);
}
