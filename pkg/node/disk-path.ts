import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { SignoffError } from '../../src/core/base/errors';
import { inStoredSpelling, parentOf } from '../../src/core/base/paths';
import { normalizeLinkName } from '../../src/core/markdown/links/link-syntax';
import type { Located } from '../../src/core/vault/ports';

/**
 * The absolute path on disk for a vault path. Obsidian lists names as NFC and with plain spaces, but
 * they may be stored otherwise. What does not exist yet keeps its name. This does not confine the path.
 */
export function diskPath(root: string, path: string): string {
  const plain = resolve(join(root, path));
  if (existsSync(plain)) return plain;
  return path.split('/').reduce((folder, name) => join(folder, storedName(folder, name)), resolve(root));
}

function storedName(folder: string, name: string): string {
  if (existsSync(join(folder, name))) return name;
  try {
    const wanted = normalizeLinkName(name);
    return readdirSync(folder).find((stored) => normalizeLinkName(stored) === wanted) ?? name;
  } catch {
    // The caller will meet the same error when it uses the path, and can report it better.
    return name;
  }
}

export function locate(root: string, asked: string): Located {
  const namesIn = (folder: string) => {
    const stored = diskPath(root, folder);
    return kindAt(stored) === 'folder' ? readdirSync(stored).map(normalizeLinkName) : [];
  };
  const plain = join(root, asked);
  const file = confine(
    root,
    existsSync(plain) ? plain : diskPath(root, inStoredSpelling(asked, namesIn)),
    asked,
  );
  const path = pathFrom(root, file);
  let existing = path;
  while (existing !== '' && !existsSync(diskPath(root, existing))) existing = parentOf(existing);
  return { path, existing, kind: kindAt(file) };
}

/**
 * The real place of a file, which need not exist yet. A symlink may lead anywhere inside the vault, but not out.
 * `native` also gives the letter case that the disk has.
 */
export function confine(root: string, file: string, path: string): string {
  let existing = file;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  const real = join(realpathSync.native(existing), relative(existing, file));
  const fromRoot = relative(realpathSync.native(root), real);
  if (fromRoot.split(sep)[0] !== '..' && !isAbsolute(fromRoot)) return real;
  throw new SignoffError('refused', (t) => t.files.linkedOutside(path));
}

export function fromDisk(root: string, given: string): string | undefined {
  const file = given.replace(/^~(?=[\\/]|$)/, () => homedir());
  try {
    return isAbsolute(file) ? pathFrom(root, confine(root, resolve(file), given)) : undefined;
  } catch {
    return undefined;
  }
}

function pathFrom(root: string, realFile: string): string {
  return normalizeLinkName(relative(realpathSync.native(root), realFile).split(sep).join('/'));
}

function kindAt(file: string): Located['kind'] {
  return existsSync(file) ? (statSync(file).isDirectory() ? 'folder' : 'file') : undefined;
}
