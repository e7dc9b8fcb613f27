import { comparablePath, isWithin } from '../../base/paths';
import type { Context } from '../../vault/context';
import { inSlices } from '../../vault/in-slices';
import type { Scan, ScannedFile } from '../../vault/ports';
import { isContentHash, isFolderPath } from '../change';
import type { FileRow } from '../store/format';
import type { History } from '../store/history';

/** What may differ between the disk and the history, going by sizes and times alone. */
export interface Differences {
  /** The files that are new or may have changed, and the folders that are new. */
  readonly suspects: readonly (readonly [path: string, file: ScannedFile | undefined])[];
  /** The files and folders that are really gone. */
  readonly missing: readonly string[];
}

export async function compareWithScan(
  context: Context,
  history: History,
  scan: Scan,
  alsoSuspect: ReadonlySet<string> = new Set(),
): Promise<Differences> {
  const suspects: [string, ScannedFile | undefined][] = [];
  const folders = new Set(scan.folders.map((path) => `${path}/`));
  let known = 0;
  await inSlices(context, 'comparing', [...scan.files], (files) => {
    for (const entry of files) {
      const row = history.files.get(entry[0]);
      if (row) known++;
      if (!row || !isUnchanged(row, entry[1]) || lacksCopy(history, row) || alsoSuspect.has(entry[0]))
        suspects.push(entry);
    }
  });
  for (const path of folders)
    if (history.files.has(path)) known++;
    else suspects.push([path, undefined]);
  if (known === history.files.size) return { suspects, missing: [] };

  // A disk that ignores letter case still finds a file under the name that it had before.
  const respelled = new Set(suspects.map(([path]) => comparablePath(path)));
  const missing = [];
  for (const path of [...history.files.keys()]) {
    if (scan.files.has(path) || folders.has(path) || scan.locked?.some((folder) => isWithin(path, folder)))
      continue;
    const bare = isFolderPath(path) ? path.slice(0, -1) : path;
    const isReplaced = scan.files.has(bare) || folders.has(`${bare}/`) || respelled.has(comparablePath(path));
    if (isReplaced || (await context.files.isGone(bare))) missing.push(path);
    await context.pace?.();
  }
  return { suspects, missing };
}

export function isUnchanged([, , size, modifiedAt, changedAt]: FileRow, file: ScannedFile): boolean {
  return (
    size === file.size &&
    modifiedAt === Math.round(file.modifiedAt) &&
    (file.changedAt === undefined || (file.changedAt !== 0 && file.changedAt === changedAt))
  );
}

/** Its pack was lost, or the person had its copies removed. */
function lacksCopy(history: History, [, hash]: FileRow): boolean {
  return isContentHash(hash) && !history.hasCopy(hash);
}
