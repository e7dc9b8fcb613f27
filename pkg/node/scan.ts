import { existsSync, lstatSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { placeholderOf } from '../../src/core/base/paths';
import type { Progress, Scan, ScannedFile } from '../../src/core/vault/ports';
import { isMissing } from './file-errors';
import { walkStored, type StoredTree } from './walk';

/** Systems stamp files from a coarse clock, and FAT keeps only even seconds. */
const TIME_GRAIN_MS = { fine: 50, coarse: 2000 };

/** A scan, with where each file is stored. */
export interface Listing extends Scan {
  readonly tree: StoredTree;
}

export function scan(root: string, progress?: Progress, tree = walkStored(root, '')): Listing {
  const now = Date.now();
  const files = new Map<string, ScannedFile>();
  for (const [path, stored] of tree.files) {
    try {
      const { size, mtimeMs, ctimeMs } = statSync(stored);
      const isSettled = hasSettled(mtimeMs, ctimeMs, now);
      files.set(path, { size, modifiedAt: mtimeMs, changedAt: isSettled ? Math.round(ctimeMs) : 0 });
    } catch {
      // The caller asks `isGone` about a file that it misses.
    }
    if (files.size % 1000 === 0) void progress?.('comparing', files.size, tree.files.size);
  }
  return { files, folders: [...tree.folders.keys()], locked: tree.locked, evicted: tree.evicted, tree };
}

/** Whether the next change to a file is sure to show in its times. */
function hasSettled(mtimeMs: number, ctimeMs: number, now: number): boolean {
  // FAT keeps no time of the last change, and systems give a fixed one, such as that of the file's creation.
  const isFixed = mtimeMs > ctimeMs + TIME_GRAIN_MS.coarse && mtimeMs <= now + TIME_GRAIN_MS.coarse;
  const changedAt = isFixed ? mtimeMs : ctimeMs;
  return changedAt < now - TIME_GRAIN_MS[changedAt % 10 === 0 ? 'coarse' : 'fine'];
}

export function isGone(file: string): boolean {
  try {
    lstatSync(file);
    return false;
  } catch (error) {
    if (!isMissing(error)) return false;
  }
  const folder = dirname(file);
  // A folder that is a link to an unmounted disk does not exist, but is not gone either.
  if (!existsSync(folder)) return isGone(folder);
  return !existsSync(join(folder, placeholderOf(basename(file))));
}
