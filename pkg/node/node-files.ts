import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, unlinkSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { SignoffError } from '../../src/core/base/errors';
import { isHiddenName, joinPath, leavesVault } from '../../src/core/base/paths';
import { decodeText, decodeUtf8 } from '../../src/core/base/text/decode';
import { toComposed } from '../../src/core/base/text/normalize';
import { randomId } from '../../src/core/base/random-id';
import { HIDDEN_FOLDER, PART, type VaultFiles } from '../../src/core/vault/ports';
import {
  appendWhole,
  checkFileWritable,
  checkFolderWritable,
  moveUnlessTaken,
  publishUnlessChanged,
  publishUnlessTaken,
  writeViaTempFile,
} from './atomic-write';
import { confine, diskPath, fromDisk, locate } from './disk-path';
import { fileError, isAbsence, isMissing, quietly } from './file-errors';
import { removeEmptyFolder } from './folder-entries';
import { removeWhenFree, renameWhenFree, whenFree } from './in-use';
import { isGone, scan } from './scan';
import { pause, readSettled } from './settled-read';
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
    checkFolderWritable(file, path);
    mkdirSync(dirname(file), { recursive: true });
    return file;
  };
  const change = (path: string, work: (file: string) => void | Promise<void>) =>
    attempt(path, async () => {
      const file = writable(path);
      try {
        await work(file);
      } catch (error) {
        throw isMissing(error) && !existsSync(file) ? missing(path) : error;
      }
    });
  const taken = (path: string) => new SignoffError('conflict', (t) => t.files.taken(path));
  /** Tries the path as it is first. Looking up its Unicode form on disk would cost every read a system call. */
  const reach = async <T>(path: string, work: (file: string) => T | Promise<T>) => {
    try {
      return await work(root + sep + inside(path));
    } catch (error) {
      if (!isMissing(error)) throw error;
      return work(onDisk(path));
    }
  };
  const read = (path: string) => orNull(path, async () => decodeText(await reach(path, readSettled)));

  const create = (path: string, content: string | Uint8Array) =>
    attempt(path, () => {
      const file = withParent(path);
      writeViaTempFile(file, content, undefined, (temporary) => {
        if (!publishUnlessTaken(temporary, file)) throw taken(path);
      });
    });
  const hidden = (path: string) => joinPath(HIDDEN_FOLDER, path);

  return {
    read,
    readForEdit: (path) => orNull(path, async () => textToEdit(await readSettled(onDisk(path)), path)),
    locate: (path) => attempt(path, () => locate(root, inside(path))),
    fromDisk: (file) => fromDisk(root, file),
    readSettings: (name) => read(`${SETTINGS_FOLDER}/${name}`).catch(() => null),
    stat: (path) =>
      orNull(path, async () => {
        const stats = await reach(path, (file) => statSync(file));
        return stats.isFile() ? { modifiedAt: stats.mtimeMs, size: stats.size } : null;
      }),
    list: (folder) => attempt(folder, () => walk(root, folder)),
    listRoot: async () =>
      (await attempt(root, () => readdirSync(present(root), { withFileTypes: true })))
        .filter((entry) => !entry.isDirectory() && !isHiddenName(entry.name))
        .map((entry) => toComposed(entry.name)),
    create,
    createFolder: (path) => attempt(path, () => void mkdirSync(writable(path), { recursive: true })),
    update: (path, edit) => change(path, (file) => replaceText(file, path, edit)),
    append: (path, text) => change(path, (file) => appendWhole(checkFileWritable(file, path), text)),
    move: (from, to) =>
      change(from, (file) => {
        checkFileWritable(file, from);
        if (!moveUnlessTaken(onDisk(from), withParent(to))) throw taken(to);
      }),
    remove: (path) => change(path, (file) => removeUnlessChanged(checkFileWritable(file, path), path)),
    // Explorer's files have no dot, so the vault lists them like any other.
    removeIfEmpty: async (folder) => quietly(() => removeEmptyFolder(writable(folder), isHiddenName)),

    giveWay: () => pause(20 + Math.random() * 80),
    exclusive: async (work) => withVaultLock(present(root), work),

    scan: (progress) => attempt(root, () => scan(present(root), progress)),
    readBytes: (path) => orNull(path, () => reach(path, readSettled)),
    writeBytes: (path, bytes, expected) =>
      expected ? change(path, (file) => replaceBytes(file, path, expected, bytes)) : create(path, bytes),
    isGone: async (path) => isGone(onDisk(path)),

    listHidden: async (folder) =>
      ((await orNull(hidden(folder), () => readdirSync(onDisk(hidden(folder))))) ?? [])
        .filter((name) => !isHiddenName(name))
        .map(toComposed),
    readHidden: (path) =>
      orNull(hidden(path), () => reach(hidden(path), (file) => whenFree(() => readFileSync(file)))),
    createHidden: (path, bytes) =>
      attempt(hidden(path), () => {
        if (existsSync(onDisk(hidden(path)))) return;
        const file = withParent(hidden(path));
        const publish = (temporary: string) => publishUnlessTaken(temporary, file);
        writeViaTempFile(file, bytes, undefined, publish, `${file}.${randomId()}${PART}`);
      }),
    moveHidden: (from, to) =>
      attempt(hidden(from), () => renameWhenFree(writable(hidden(from)), withParent(hidden(to)))),
    birthOfHidden: async (path) =>
      (await orNull(hidden(path), () => Math.round(statSync(onDisk(hidden(path))).birthtimeMs))) ?? undefined,
    removeHidden: (path) => attempt(hidden(path), () => removeWhenFree(writable(hidden(path)))),
  };
}

/** Gives the root back, unless it is gone. A missing vault would otherwise read as an empty one, with nothing wrong. */
function present(root: string): string {
  if (existsSync(root)) return root;
  throw new SignoffError('io', (t) => t.files.vaultGone(root));
}

async function replaceText(file: string, path: string, edit: (text: string) => string): Promise<void> {
  const bytes = await readSettled(file);
  const before = textToEdit(bytes, path);
  const after = edit(before);
  if (after !== before) replaceBytes(file, path, bytes, after);
}

function replaceBytes(file: string, path: string, expected: Uint8Array, content: string | Uint8Array): void {
  writeViaTempFile(checkFileWritable(file, path), content, statSync(file), (temporary) => {
    if (!publishUnlessChanged(temporary, file, expected))
      throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
  });
}

/** The program that has the file open may save it before it lets go. */
function removeUnlessChanged(file: string, path: string): void {
  const { size, mtimeMs } = statSync(file);
  whenFree(() => {
    const now = statSync(file);
    if (now.size !== size || now.mtimeMs !== mtimeMs)
      throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
    unlinkSync(file);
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

async function attempt<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw fileError(path, error);
  }
}

function orNull<T>(path: string, work: () => T | Promise<T>): Promise<T | null> {
  return attempt(path, async () => {
    try {
      return await work();
    } catch (error) {
      if (isAbsence(error)) return null;
      throw error;
    }
  });
}
