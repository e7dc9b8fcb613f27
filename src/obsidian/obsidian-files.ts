import { TFile, TFolder, type App } from 'obsidian';
import { causeOf, SignoffError } from '../core/base/errors';
import { MAX_READ_BYTES } from '../core/base/limits';
import {
  inStoredSpelling,
  isHidden,
  isHiddenName,
  joinPath,
  leavesVault,
  nameOf,
  parentOf,
  placeholderOf,
} from '../core/base/paths';
import { areSameBytes, BOM, decodeText, decodeUtf8 } from '../core/base/text/decode';
import type { VaultTree } from '../core/markdown/note-index';
import {
  fileFailure,
  tooLargeToRead,
  type Progress,
  type Scan,
  type ScannedFile,
  type VaultFiles,
} from '../core/vault/ports';
import { attempt, bufferOf, hiddenFiles } from './hidden-files';

export function obsidianFiles(
  { vault, fileManager }: App,
  saveEdits: (path: string) => Promise<void>,
): VaultFiles {
  let lastWriter: Promise<unknown> = Promise.resolve();

  const folderAt = (path: string) => (path === '' ? vault.getRoot() : vault.getFolderByPath(path));
  const fileAt = (path: string) => {
    const file = vault.getFileByPath(path);
    if (!file) throw new SignoffError('not-found', (t) => t.files.missing(path));
    return file;
  };
  // Bytes are read because `vault.read` drops a BOM and cannot tell what is not UTF-8.
  const bytesOf = async (file: TFile) => new Uint8Array(await vault.readBinary(withinLimit(file)));

  const textToEdit = async (file: TFile) => {
    await saveEdits(file.path);
    const text = decodeUtf8(await bytesOf(file));
    if (text === null) throw new SignoffError('refused', (t) => t.files.notUtf8(file.path));
    return text;
  };

  /**
   * Restores a note after a failed write. Obsidian saves into the file itself, so a full disk can leave only the start
   * of it.
   */
  const putBack = async (file: TFile, text: string, failure: unknown) => {
    try {
      if (decodeUtf8(await bytesOf(file)) !== text) await vault.process(file, () => text);
    } catch {
      const { phrase } = fileFailure(file.path, causeOf(failure));
      if (await vault.adapter.exists(file.path))
        throw new SignoffError('io', (t) => t.files.cutShort(file.path, phrase(t)));
    }
  };

  const createFolder = async (path: string) => {
    checkPath(path);
    if (folderAt(path)) return;
    try {
      await vault.createFolder(path);
    } catch (error) {
      // The index trails the disk, so the folder may be there after all.
      if ((await vault.adapter.stat(path))?.type !== 'folder') throw error;
    }
  };
  const makeRoomFor = async (path: string) => {
    checkPath(path);
    if (await vault.adapter.exists(path)) throw new SignoffError('conflict', (t) => t.files.taken(path));
    await createFolder(parentOf(path));
  };

  const readBytes = (path: string) =>
    attempt(path, async () => {
      const file = vault.getFileByPath(path);
      if (file) withinLimit(file);
      try {
        return new Uint8Array(await vault.adapter.readBinary(path));
      } catch (error) {
        if ((await vault.adapter.stat(path))?.type === 'file') throw error;
        return null;
      }
    });

  return {
    read: (path) =>
      attempt(path, async () => {
        const file = vault.getFileByPath(path);
        try {
          return file && decodeText(await bytesOf(file));
        } catch (error) {
          if (await vault.adapter.exists(path)) throw error;
          return null;
        }
      }),
    readForEdit: (path) =>
      attempt(path, async () => {
        const file = vault.getFileByPath(path);
        return file && textToEdit(file);
      }),
    locate: async (asked) => {
      if (leavesVault(asked)) throw new SignoffError('refused', (t) => t.files.outside(asked));
      const path = inStoredSpelling(
        asked,
        (folder) => folderAt(folder)?.children.map(({ name }) => name) ?? [],
      );
      let existing = path;
      while (existing !== '' && !vault.getAbstractFileByPath(existing)) existing = parentOf(existing);
      return { path, existing, kind: folderAt(path) ? 'folder' : existing === path ? 'file' : undefined };
    },
    readSettings: (name) => vault.adapter.read(`${vault.configDir}/${name}`).catch(() => null),
    stat: async (path) => {
      const stat = vault.getFileByPath(path)?.stat;
      return stat ? { modifiedAt: stat.mtime, size: stat.size } : null;
    },
    list: async (folder) => treeBelow(folderAt(folder)),
    listRoot: async () =>
      vault.getRoot().children.flatMap((child) => (child instanceof TFile ? child.name : [])),
    create: (path, text) =>
      attempt(path, async () => {
        await makeRoomFor(path);
        await vault.create(path, text);
      }),
    createFolder: (path) => attempt(path, () => createFolder(path)),
    update: (path, edit) =>
      attempt(path, async () => {
        const file = fileAt(path);
        const stored = await textToEdit(file);
        let isWriting = false;
        try {
          await vault.process(file, (text) => {
            // Whether `process` drops a BOM is not documented, so it is put back if it did.
            const edited = edit(stored.startsWith(BOM) && !text.startsWith(BOM) ? BOM + text : text);
            isWriting = true;
            return edited;
          });
        } catch (error) {
          if (isWriting) await putBack(file, stored, error);
          throw error;
        }
      }),
    append: (path, text) => attempt(path, () => vault.append(fileAt(path), text)),
    move: (from, to) =>
      attempt(from, async () => {
        const file = folderAt(from) ?? fileAt(from);
        await makeRoomFor(to);
        await vault.rename(file, to);
      }),
    remove: (path, { isWorkingFile } = { isWorkingFile: false }) =>
      attempt(path, () => (isWorkingFile ? vault.adapter.remove(path) : fileManager.trashFile(fileAt(path)))),
    removeIfEmpty: async (path) => {
      const [folder, listed] = [folderAt(path), await vault.adapter.list(path).catch(() => undefined)];
      if (folder && listed?.files.length === 0 && listed.folders.length === 0)
        await fileManager.trashFile(folder).catch(() => undefined);
    },
    giveWay: () => new Promise((resolve) => window.setTimeout(resolve, 20 + Math.random() * 80)),
    exclusive(work) {
      const result = lastWriter.then(work);
      lastWriter = result.catch(() => undefined);
      return result;
    },

    scan: (progress) => scan(vault.getRoot(), progress),
    readBytes,
    writeBytes: (path, bytes, expected) =>
      attempt(path, async () => {
        if (!expected)
          return void (await makeRoomFor(path).then(() => vault.createBinary(path, bufferOf(bytes))));
        if (!areSameBytes(await readBytes(path), expected))
          throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
        await vault.modifyBinary(fileAt(path), bufferOf(bytes));
      }),
    isGone: async (path) => {
      const placeholder = joinPath(parentOf(path), placeholderOf(nameOf(path)));
      const exists = async () =>
        (await vault.adapter.exists(path, true)) || vault.adapter.exists(placeholder);
      return !(await exists().catch(() => true));
    },
    ...hiddenFiles(vault.adapter),
  };
}

/** Gives the file back, unless it is too large to read. */
export function withinLimit(file: TFile): TFile {
  if (file.stat.size > MAX_READ_BYTES) throw tooLargeToRead(file.path);
  return file;
}

export function treeBelow(start: TFolder | null): VaultTree {
  const files: string[] = [];
  const folders = start ? [start] : [];
  for (const folder of folders) {
    for (const child of folder.children) {
      if (isHiddenName(child.name)) continue;
      if (child instanceof TFolder) folders.push(child);
      else files.push(child.path);
    }
  }
  return { files, folders: folders.slice(1).map((folder) => folder.path) };
}

/**
 * Refuses paths that the Vault API would accept: those outside the vault, and those in a dot folder, which it writes to
 * but cannot see afterwards.
 */
function checkPath(path: string): void {
  if (leavesVault(path)) throw new SignoffError('refused', (t) => t.files.outside(path));
  if (isHidden(path)) throw new SignoffError('refused', (t) => t.files.hidden(path));
}

async function scan(root: TFolder, progress?: Progress): Promise<Scan> {
  const files = new Map<string, ScannedFile>();
  const folders = [root];
  let done = 0;
  for (const folder of folders) {
    for (const child of folder.children) {
      if (isHiddenName(child.name)) continue;
      if (child instanceof TFolder) folders.push(child);
      else if (child instanceof TFile)
        files.set(child.path, { size: child.stat.size, modifiedAt: child.stat.mtime });
    }
    await progress?.('comparing', done++, folders.length);
  }
  return { files, folders: folders.slice(1).map(({ path }) => path) };
}
