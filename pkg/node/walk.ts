import { readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { join, sep } from 'node:path';
import { causeOf, SignoffError } from '../../src/core/base/errors';
import { isHiddenName, placeholderOf } from '../../src/core/base/paths';
import { normalizeLinkName } from '../../src/core/markdown/links/link-syntax';
import type { VaultTree } from '../../src/core/markdown/note-index';
import { diskPath } from './disk-path';
import { isMissing } from './file-errors';
import { typeOfEntry } from './folder-entries';

/** Where on disk each vault path is stored. */
export interface StoredTree {
  readonly files: Map<string, string>;
  readonly folders: Map<string, string>;
  readonly locked: string[];
  readonly evicted: string[];
}

/** Everything below `folder` (`''` is the root), as Obsidian would list it. A missing folder is empty. */
export function walk(root: string, folder: string): VaultTree {
  return pathsIn(walkStored(root, folder));
}

export function pathsIn({ files, folders, locked }: StoredTree): VaultTree {
  return { files: [...files.keys()], folders: [...folders.keys()], ...(locked.length > 0 && { locked }) };
}

/** The `skipped` folders are listed as empty. */
export function walkStored(root: string, folder: string, skipped: readonly string[] = []): StoredTree {
  const tree: StoredTree = { files: new Map(), folders: new Map(), locked: [], evicted: [] };
  const start = diskPath(root, folder);
  let entered: string[];
  try {
    entered = [realpathSync(root), realpathSync(start)];
    addEntries(tree, folder === '' ? '' : `${normalizeLinkName(folder)}/`, start, entered);
  } catch (error) {
    if (isMissing(error)) return tree;
    throw new SignoffError('io', (t) => t.files.failed(folder || root, causeOf(error)));
  }
  // A map's iterator also visits what is added on the way.
  for (const [path, stored] of tree.folders) {
    if (skipped.includes(path)) continue;
    try {
      addEntries(tree, `${path}/`, stored, entered);
    } catch (error) {
      // A subfolder that has just gone is listed as empty. Either way, the rest still counts.
      if (!isMissing(error)) tree.locked.push(path);
    }
  }
  return tree;
}

function addEntries(tree: StoredTree, prefix: string, folder: string, entered: string[]): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (isHiddenName(entry.name)) {
      const name = entry.name.slice(1, entry.name.lastIndexOf('.'));
      if (entry.name === placeholderOf(name)) tree.evicted.push(prefix + normalizeLinkName(name));
      continue;
    }
    const stored = folder + sep + entry.name;
    const kind = kindOf(entry, stored, entered);
    if (!kind) continue;
    const name = normalizeLinkName(entry.name);
    const path = prefix + name;
    // Two names on disk may normalise to the same path. Keep the one that `diskPath` would find.
    if (name === entry.name || !tree[kind].has(path)) tree[kind].set(path, stored);
  }
}

/**
 * Obsidian follows a link to a folder only if that neither holds nor lies in the vault or another
 * linked folder, which rules out loops and doubles. `entered` has the real paths of those.
 */
function kindOf(entry: Dirent, stored: string, entered: string[]): 'files' | 'folders' | undefined {
  const type = typeOfEntry(entry, stored);
  if (type.isFile()) return 'files';
  if (type.isDirectory()) return 'folders';
  try {
    const target = statSync(stored);
    if (!target.isDirectory()) return target.isFile() ? 'files' : undefined;
    const real = realpathSync(stored);
    if (entered.some((other) => holds(other, real) || holds(real, other))) return undefined;
    entered.push(real);
    return 'folders';
  } catch {
    // The link leads nowhere.
    return undefined;
  }
}

function holds(folder: string, path: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}
