import { SignoffError } from '../../src/core/base/errors';
import { MAX_READ_BYTES } from '../../src/core/base/limits';
import {
  inStoredSpelling,
  isHidden,
  isHiddenName,
  isWithin,
  joinPath,
  leavesVault,
  nameOf,
  parentOf,
  placeholderOf,
} from '../../src/core/base/paths';
import { findSecrets } from '../../src/core/base/secrets/find-secrets';
import { decodeText, decodeUtf8 } from '../../src/core/base/text/decode';
import { firstNumberedLine } from '../../src/core/markdown/artifacts/line-numbers';
import { createLinkResolver } from '../../src/core/markdown/links/link-resolver';
import { normalizeLinkName } from '../../src/core/markdown/links/link-syntax';
import { readNote } from '../../src/core/markdown/read-note';
import { HIDDEN_FOLDER, tooLargeToRead } from '../../src/core/vault/ports';

let writes = 0;

/** Files and folders, by the paths that Obsidian would list. A test that changes these is an outside writer. */
export class MemoryStore {
  files = new Map();
  folders = new Set();

  read(path) {
    const file = this.files.get(normalizeLinkName(path));
    if (!file) throw new SignoffError('not-found', (t) => t.files.missing(path));
    return file.bytes;
  }

  write(path, content, modifiedAt = Date.now()) {
    this.makeFolder(parentOf(path));
    this.files.set(normalizeLinkName(path), {
      storedAs: path,
      bytes: Buffer.from(content),
      modifiedAt,
      changedAt: ++writes,
    });
  }

  makeFolder(path) {
    if (path === '' || this.folders.has(normalizeLinkName(path))) return;
    if (this.kindOf(path)) throw new SignoffError('io', (t) => t.files.failed(path, 'not a folder'));
    this.makeFolder(parentOf(path));
    this.folders.add(normalizeLinkName(path));
  }

  /** A file, or a folder with all that it holds. */
  remove(path) {
    if (!this.kindOf(path)) throw new SignoffError('not-found', (t) => t.files.missing(path));
    for (const entries of [this.files, this.folders])
      for (const each of entries.keys()) if (isWithin(each, normalizeLinkName(path))) entries.delete(each);
  }

  list(folder) {
    const top = normalizeLinkName(folder);
    const isShown = (path) => path !== top && isWithin(path, top) && !isHidden(path.slice(top.length));
    return { files: [...this.files.keys()].filter(isShown), folders: [...this.folders].filter(isShown) };
  }

  kindOf(path) {
    const listed = normalizeLinkName(path);
    return this.files.has(listed) ? 'file' : listed === '' || this.folders.has(listed) ? 'folder' : undefined;
  }

  /** Hidden ones too. */
  pathsIn(folder) {
    return [...this.files.keys(), ...this.folders].filter(
      (path) => parentOf(path) === normalizeLinkName(folder),
    );
  }
}

/** `VaultFiles` over a `MemoryStore`. */
export function memoryFiles(store) {
  let lastWriter = Promise.resolve();
  const inside = (path) => {
    if (leavesVault(path)) throw new SignoffError('refused', (t) => t.files.outside(path));
    return path;
  };
  const free = (path) => {
    if (store.kindOf(inside(path))) throw new SignoffError('conflict', (t) => t.files.taken(path));
    return path;
  };
  const fileAt = (path) => store.files.get(normalizeLinkName(inside(path)));
  const bytesOf = (path) => {
    if (store.read(inside(path)).length > MAX_READ_BYTES) throw tooLargeToRead(path);
    return store.read(path);
  };
  const read = (path) => (fileAt(path) ? decodeText(bytesOf(path)) : null);
  const textToEdit = (path) => {
    const text = decodeUtf8(bytesOf(path));
    if (text === null) throw new SignoffError('refused', (t) => t.files.notUtf8(path));
    return text;
  };
  const hidden = (path) => `${HIDDEN_FOLDER}/${path}`;
  const filesIn = (folder) =>
    store.pathsIn(folder).filter((path) => fileAt(path) && !isHiddenName(nameOf(path)));

  return {
    read: async (path) => read(path),
    readForEdit: async (path) => (fileAt(path) ? textToEdit(path) : null),
    async locate(asked) {
      const namesIn = (folder) => store.pathsIn(folder).map(nameOf);
      const path = normalizeLinkName(store.kindOf(inside(asked)) ? asked : inStoredSpelling(asked, namesIn));
      let existing = path;
      while (!store.kindOf(existing)) existing = parentOf(existing);
      return { path, existing, kind: store.kindOf(path) };
    },
    // No path on a disk leads here.
    fromDisk: () => undefined,
    readSettings: async (name) => read(`.obsidian/${name}`),
    async stat(path) {
      const file = fileAt(path);
      return file ? { modifiedAt: file.modifiedAt, size: file.bytes.length } : null;
    },
    list: async (folder) => store.list(folder),
    listRoot: async () => filesIn(''),
    create: async (path, text) => store.write(free(path), text),
    createFolder: async (path) => store.makeFolder(inside(path)),
    async update(path, edit) {
      const before = textToEdit(path);
      const after = edit(before);
      if (after !== before) store.write(fileAt(path).storedAs, after);
    },
    async append(path, text) {
      const bytes = Buffer.concat([store.read(inside(path)), Buffer.from(text)]);
      store.write(fileAt(path).storedAs, bytes);
    },
    async move(from, to) {
      if (!store.kindOf(inside(from))) store.read(from);
      free(to);
      const moved = (path) => to + path.slice(from.length);
      const files = [...store.files].filter(([path]) => isWithin(path, from));
      const folders = [...store.folders].filter((path) => isWithin(path, from)).map(moved);
      for (const folder of folders) store.makeFolder(folder);
      for (const [path, { bytes, modifiedAt }] of files) store.write(moved(path), bytes, modifiedAt);
      store.remove(from);
    },
    async remove(path) {
      store.read(inside(path));
      store.files.delete(normalizeLinkName(path));
    },
    async removeIfEmpty(folder) {
      if (store.pathsIn(folder).length === 0) store.folders.delete(normalizeLinkName(folder));
    },
    async scan() {
      const { files, folders } = store.list('');
      const scanned = ({ bytes, modifiedAt, changedAt }) => ({ size: bytes.length, modifiedAt, changedAt });
      return { files: new Map(files.map((path) => [path, scanned(fileAt(path))])), folders };
    },
    readBytes: async (path) => (fileAt(path) ? bytesOf(path) : null),
    async writeBytes(path, bytes, expected) {
      if (expected && !store.read(inside(path)).equals(expected))
        throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
      store.write(expected ? fileAt(path).storedAs : free(path), bytes);
    },
    isGone: async (path) =>
      !store.kindOf(path) && !store.kindOf(joinPath(parentOf(path), placeholderOf(nameOf(path)))),
    listHidden: async (folder) => filesIn(hidden(folder)).map(nameOf),
    readHidden: async (path) => fileAt(hidden(path))?.bytes ?? null,
    createHidden: async (path, bytes) => void (fileAt(hidden(path)) ?? store.write(hidden(path), bytes)),
    async moveHidden(from, to) {
      store.write(hidden(to), store.read(hidden(from)));
      store.remove(hidden(from));
    },
    birthOfHidden: async (path) => fileAt(hidden(path))?.changedAt,
    removeHidden: async (path) => void store.files.delete(hidden(path)),
    giveWay: () => new Promise((resolve) => setImmediate(resolve)),
    exclusive(work) {
      const turn = lastWriter.then(work);
      lastWriter = turn.catch(() => undefined);
      return turn;
    },
  };
}

function traitsOf(text) {
  const size = Buffer.byteLength(text);
  return { size, fingerprint: size, numberedLine: firstNumberedLine(text) };
}

/** The `NoteIndex` of a `MemoryStore`. */
export function memoryIndex(store) {
  const tree = store.list('');
  const resolve = createLinkResolver(tree.files);
  const texts = tree.files
    .filter((path) => /\.(?:md|canvas)$/i.test(path))
    .map((path) => [path, store.read(path).toString()]);
  return {
    ...tree,
    notes: new Map(
      texts.map(([path, text]) => [path, { ...readNote(path, text, resolve), traits: traitsOf(text) }]),
    ),
    secrets: new Map(
      texts.map(([path, text]) => [path, findSecrets(text)]).filter(([, found]) => found.length > 0),
    ),
    complete: true,
    resolve,
    modifiedAt: (path) => store.files.get(path)?.modifiedAt,
  };
}
