import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin, parentOf } from '../../../src/core/base/paths';
import type { Clock, VaultFiles } from '../../../src/core/vault/ports';

/** A new vault in memory. What is flushed is out of the product's sight, so a year costs no more than its days. */
export function bufferedFiles(root: string, clock: Clock) {
  const held = new Map<string, { text: string; at: Date }>();
  const folders = new Set(['']);
  const read = async (path: string) => held.get(path)?.text ?? null;
  const addFolder = (path: string) => {
    for (let folder = path; !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  };
  const put = async (path: string, text: string) => {
    held.set(path, { text, at: clock.now() });
    addFolder(parentOf(path));
  };

  const unsupported = () => Promise.reject(new Error('This vault keeps no history.'));
  const files: VaultFiles = {
    read,
    readForEdit: read,
    readSettings: async () => null,
    listHidden: async () => [],
    readHidden: async () => null,
    createHidden: async () => undefined,
    moveHidden: async () => undefined,
    birthOfHidden: async () => undefined,
    removeHidden: async () => undefined,
    // The year is played without snapshots, which a run can do without.
    scan: unsupported,
    readBytes: unsupported,
    writeBytes: unsupported,
    isGone: unsupported,
    locate: async (path) => {
      let existing = path;
      while (!held.has(existing) && !folders.has(existing)) existing = parentOf(existing);
      return { path, existing, kind: held.has(path) ? 'file' : existing === path ? 'folder' : undefined };
    },
    stat: async (path) => {
      const file = held.get(path);
      return file ? { modifiedAt: file.at.getTime(), size: Buffer.byteLength(file.text) } : null;
    },
    list: async (folder) => {
      const isBelow = (path: string) => folder === '' || path.startsWith(`${folder}/`);
      return { files: [...held.keys()].filter(isBelow), folders: [] };
    },
    listRoot: async () => [...held.keys()].filter((path) => !path.includes('/')),
    create: put,
    createFolder: async (path) => {
      addFolder(path);
      mkdirSync(join(root, path), { recursive: true });
    },
    update: async (path, edit) => put(path, edit((await read(path)) ?? '')),
    append: async (path, text) => put(path, `${await read(path)}${text}`),
    move: async (from, to) => {
      await put(to, (await read(from)) ?? '');
      held.delete(from);
    },
    remove: async (path) => void held.delete(path),
    removeIfEmpty: async () => undefined,

    giveWay: async () => undefined,
    exclusive: (work) => work(),
  };

  /** Takes out what is in a folder and was last written before a time. */
  const drop = (folder: string, before = Infinity) => {
    const isBelow = (path: string) => folder === '' || isWithin(path, folder);
    const dropped = [...held].filter(([path, { at }]) => isBelow(path) && at.getTime() < before);
    for (const [path] of dropped) held.delete(path);
    return dropped;
  };
  const flush = (folder: string, before?: number) => {
    for (const [path, { text, at }] of drop(folder, before)) {
      mkdirSync(join(root, parentOf(path)), { recursive: true });
      writeFileSync(join(root, path), text);
      utimesSync(join(root, path), at, at);
    }
  };
  return { files, flush, drop };
}
