import { compareText, isMarkdown, isWithin, nameOf, parentOf } from '../../base/paths';
import { parseEntryLines } from '../../base/text/entry-line';
import { hasOwnProperties } from '../own-note';
import type { VaultFiles } from '../ports';
import type { Route } from './route';
import { ROUTE_MAP_NAME } from './route-map';
import {
  dropsFolder,
  routedHome,
  systemFoldersOf,
  type FoundHome,
  type SystemFolders,
} from './system-folders';

/*
 * The product's home is where set-up left its list of drop folders. The list moves with the records when a folder is
 * renamed, and it is Markdown, so it reaches a phone to which the route map does not sync.
 */

const DROP_LIST = /(?:^|\/)drops\/Drops \w{8}\.md$/;

export function isDropListPath(path: string): boolean {
  return DROP_LIST.test(path);
}

/** Lists the whole vault only if the home is not where the routes say. */
export async function findSystemFolders(
  files: VaultFiles,
  routes: readonly Route[],
  mapPath: string | null,
): Promise<SystemFolders> {
  const found = (await homeAt(files, routedHome(routes))) ?? (await searchForHome(files, mapPath));
  return systemFoldersOf(routes, found);
}

export async function searchForHome(
  files: VaultFiles,
  mapPath: string | null,
): Promise<FoundHome | undefined> {
  const { files: paths } = await files.list('');
  const lists = paths.filter(isDropListPath);
  if (lists.length === 0) return undefined;
  // A folder with a route map of its own is another vault, such as a backup, and its records are not ours.
  const otherVaults = paths
    .filter((path) => mapPath !== null && path !== mapPath && nameOf(path).toLowerCase() === ROUTE_MAP_NAME)
    .map(parentOf)
    .filter((folder) => !isWithin(mapPath ?? '', folder));
  const homes = [...new Set(lists.map((path) => parentOf(parentOf(path))))]
    .filter((home) => home !== '' && !otherVaults.some((folder) => isWithin(home, folder)))
    .sort((a, b) => a.split('/').length - b.split('/').length || compareText(a, b));
  for (const path of homes) {
    const found = await homeAt(files, path);
    if (found) return found;
  }
  return undefined;
}

/** A list without a `folder` line was not left by set-up, and one without the product's properties is an agent's. */
async function homeAt(files: VaultFiles, path: string): Promise<FoundHome | undefined> {
  const dropFolders = [];
  for (const list of (await files.list(dropsFolder({ signoff: path }))).files.filter(isMarkdown)) {
    const text = (await files.read(list).catch(() => null)) ?? '';
    if (!hasOwnProperties(text)) continue;
    // The list has a line for every file that was ever dropped, and this runs before each operation.
    const lines = text.split('\n').filter((line) => line.includes('folder'));
    for (const { action, first } of parseEntryLines(lines.join('\n')))
      if (action === 'folder') dropFolders.push(first('path') ?? '');
  }
  return dropFolders.length > 0 ? { path, dropFolders: dropFolders.filter(Boolean) } : undefined;
}
