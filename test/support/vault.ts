import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { diskPath } from '../../pkg/node/disk-path';
import { nodePorts } from '../../pkg/node/node-ports';
import { walk } from '../../pkg/node/walk';
import { openContext, perform } from '../../src/core/app/perform';
import { PERSON } from '../../src/core/base/caller';
import { en } from '../../src/locales/en';
import { memoryFiles, memoryIndex, MemoryStore } from './memory-files';

export const NOW = '2026-12-25T10:00:00Z';

/** A folder that is removed when the test ends. */
export function scratchFolder(parent = tmpdir()) {
  // The temporary folder lies behind a link on macOS, and may have a short name on Windows.
  const folder = realpathSync.native(mkdtempSync(join(parent, 'signoff-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Linux has a file system in memory, where flushing a write costs nothing. It may forbid running programs. */
export const QUICK_DISK = existsSync('/dev/shm') ? '/dev/shm' : tmpdir();

let vaultCount = 0;

/**
 * A new vault with these files. An object is written as JSON, and a path ending in a slash is a folder.
 * It lives in memory until something asks for its `root`, which moves it to a scratch folder for good.
 */
export function makeVault(files = {}, options = {}) {
  const vault = vaultOver(inMemory(`signoff-${++vaultCount}`), options);
  for (const [path, content] of Object.entries(files)) vault.write(path, content);
  return vault;
}

export const vaultAt = (root, options = {}) => vaultOver(onDisk(root), options);

function onDisk(root) {
  return {
    root,
    ports: nodePorts(root, {}),
    read: (path) => readFileSync(join(root, path)),
    write(path, content, modifiedAt) {
      const file = join(root, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      utimesSync(file, new Date(modifiedAt), new Date(modifiedAt));
    },
    makeFolder: (path) => mkdirSync(join(root, path), { recursive: true }),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    list: (folder) => walk(root, folder),
  };
}

function inMemory(name) {
  const store = new MemoryStore();
  const ports = { files: memoryFiles(store), index: async () => memoryIndex(store) };
  let disk;
  /** Looks for the target at each call, so that a session which began in memory follows the files. */
  const forwarded = (names, target) =>
    Object.fromEntries(names.map((key) => [key, (...args) => target()[key](...args)]));

  return {
    get root() {
      disk ??= copyOf(store, join(scratchFolder(QUICK_DISK), name));
      return disk.root;
    },
    ports: {
      ...nodePorts(name, {}),
      ...forwarded(['index'], () => disk?.ports ?? ports),
      files: forwarded(Object.keys(ports.files), () => (disk?.ports ?? ports).files),
    },
    ...forwarded(['read', 'write', 'makeFolder', 'remove', 'list'], () => disk ?? store),
  };
}

function copyOf({ files, folders }, root) {
  const disk = onDisk(root);
  for (const { storedAs, bytes, modifiedAt } of files.values()) disk.write(storedAs, bytes, modifiedAt);
  // A folder may be there already, under another spelling.
  for (const folder of ['', ...folders]) mkdirSync(diskPath(root, folder), { recursive: true });
  return disk;
}

/** A vault with a clock of its own. */
function vaultOver(place, { device = 'device01', outside }) {
  let now = Date.parse(NOW);
  // Each reading is a millisecond later, so that entries have an order.
  const ports = {
    ...place.ports,
    outside,
    clock: { now: () => new Date(now++) },
    ids: { ...place.ports.ids, device: () => device },
  };
  const session = (caller) => ({ ...ports, caller, t: en });

  const vault = {
    get root() {
      return place.root;
    },
    /** The same files, as another device sees them. */
    onDevice: (other, options = {}) => vaultOver(place, { ...options, device: other }),
    session,
    context: (caller = PERSON) => openContext(session(caller)),
    /** `vault.as('codex')(operation, input)` */
    as:
      (caller) =>
      (operation, input = {}) =>
        perform(session(caller), operation, input),
    person: (operation, input = {}) => perform(session(PERSON), operation, input),
    setNow: (time) => void (now = Date.parse(time)),
    read: (path) => place.read(path).toString(),
    write(path, content, modified = now) {
      if (path.endsWith('/')) return void place.makeFolder(path.slice(0, -1));
      const isRaw = typeof content === 'string' || ArrayBuffer.isView(content);
      place.write(path, isRaw ? content : JSON.stringify(content, null, 2), new Date(modified).getTime());
    },
    edit: (path, change) => vault.write(path, change(vault.read(path))),
    remove: (path) => place.remove(path),
    paths: (folder = '') => [...place.list(folder).files].sort(),
    snapshot: () => Object.fromEntries(vault.paths().map((path) => [path, vault.read(path)])),
  };
  return vault;
}
