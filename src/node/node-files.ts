import {
  accessSync,
  appendFileSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { SignoffError } from '../core/errors';
import { decodeText, decodeUtf8 } from '../core/text/decode';
import { isHiddenName, leavesVault } from '../core/vault/paths';
import type { VaultFiles } from '../core/vault/ports';
import { moveUnlessTaken, writeBeside } from './atomic-write';
import { diskPath } from './disk-path';
import { fileError, isAbsence } from './file-errors';
import { confine, fromDisk, locate } from './locate';
import { withVaultLock } from './vault-lock';
import { walk } from './walk';

export const SETTINGS_FOLDER = '.obsidian';

/** Synchronous inside: for small files that is several times faster, and a command has nothing else to do. */
export function nodeFiles(root: string): VaultFiles {
  const inside = (path: string) => {
    if (leavesVault(path)) throw new SignoffError('refused', (t) => t.files.outside(path));
    return path;
  };
  const onDisk = (path: string) => diskPath(root, inside(path));
  const writable = (path: string) => confine(root, onDisk(path), path);
  const withParent = (path: string) => {
    const file = writable(path);
    mkdirSync(dirname(file), { recursive: true });
    return file;
  };
  const taken = (path: string) => new SignoffError('conflict', (t) => t.files.taken(path));
  const read = (path: string) => orNull(path, () => decodeText(readFileSync(onDisk(path))));

  return {
    read,
    readForEdit: (path) => orNull(path, () => textToEdit(readFileSync(onDisk(path)), path)),
    locate: (path) => attempt(path, () => locate(root, inside(path))),
    fromDisk: (file) => fromDisk(root, file),
    readSettings: (name) => read(`${SETTINGS_FOLDER}/${name}`).catch(() => null),
    stat: (path) =>
      orNull(path, () => {
        const stats = statSync(onDisk(path));
        return stats.isFile() ? { modifiedAt: stats.mtimeMs, size: stats.size } : null;
      }),
    list: (folder) => attempt(folder, () => walk(root, folder)),
    listRoot: async () =>
      ((await orNull(root, () => readdirSync(root, { withFileTypes: true }))) ?? [])
        .filter((entry) => !entry.isDirectory() && !isHiddenName(entry.name))
        .map((entry) => entry.name.normalize('NFC')),
    create: (path, text) =>
      attempt(path, () => {
        const file = withParent(path);
        writeBeside(file, text, undefined, (draft) => {
          if (!moveUnlessTaken(draft, file)) throw taken(path);
        });
      }),
    createFolder: (path) => attempt(path, () => void mkdirSync(writable(path), { recursive: true })),
    update: (path, edit) => attempt(path, () => replaceText(writable(path), path, edit)),
    append: (path, text) => attempt(path, () => appendFileSync(writable(path), text)),
    move: (from, to) =>
      attempt(from, () => {
        if (!existsSync(writable(from))) throw missing(from);
        if (!moveUnlessTaken(onDisk(from), withParent(to))) throw taken(to);
      }),
    remove: (path) => attempt(path, () => rmSync(writable(path))),
    exclusive: (work) => withVaultLock(root, work),
  };
}

function replaceText(file: string, path: string, edit: (text: string) => string): void {
  if (!existsSync(file)) throw missing(path);
  const bytes = readFileSync(file);
  const before = textToEdit(bytes, path);
  const after = edit(before);
  if (after === before) return;
  // A rename would replace a read-only file without a word.
  accessSync(file, constants.W_OK);
  writeBeside(file, after, statSync(file), (draft) => {
    // Obsidian and sync services take no lock, so look once more at the last moment.
    if (!readFileSync(file).equals(bytes))
      throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
    renameSync(draft, file);
  });
}

function textToEdit(bytes: Uint8Array, path: string): string {
  const text = decodeUtf8(bytes);
  if (text === null) throw new SignoffError('refused', (t) => t.files.notUtf8(path));
  return text;
}

function missing(path: string): SignoffError {
  return new SignoffError('not-found', (t) => t.files.missing(path));
}

async function attempt<T>(path: string, work: () => T): Promise<T> {
  try {
    return work();
  } catch (error) {
    throw fileError(path, error);
  }
}

function orNull<T>(path: string, work: () => T): Promise<T | null> {
  return attempt(path, () => {
    try {
      return work();
    } catch (error) {
      if (isAbsence(error)) return null;
      throw error;
    }
  });
}
