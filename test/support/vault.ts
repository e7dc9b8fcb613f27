import { mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { nodePorts } from '../../pkg/node/node-ports';
import { walk } from '../../pkg/node/walk';
import { openContext, perform } from '../../src/core/app/perform';
import { PERSON } from '../../src/core/base/caller';
import { en } from '../../src/locales/en';

export const NOW = '2026-12-25T10:00:00Z';

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'signoff-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A new vault with these files. An object is written as JSON, and a path ending in a slash is a folder. */
export function makeVault(files = {}, options = {}) {
  const vault = vaultAt(scratchFolder(), options);
  for (const [path, content] of Object.entries(files)) vault.write(path, content);
  return vault;
}

/** A vault on disk, with a clock of its own. */
export function vaultAt(root, { device = 'device01' } = {}) {
  let now = Date.parse(NOW);
  const real = nodePorts(root, {});
  // Each reading is a millisecond later, so that entries have an order.
  const ports = {
    ...real,
    clock: { now: () => new Date(now++) },
    ids: { ...real.ids, device: () => device },
  };
  const session = (caller) => ({ ...ports, caller, t: en });

  const vault = {
    root,
    session,
    context: (caller = PERSON) => openContext(session(caller)),
    /** `vault.as('codex')(operation, input)` */
    as:
      (caller) =>
      (operation, input = {}) =>
        perform(session(caller), operation, input),
    person: (operation, input = {}) => perform(session(PERSON), operation, input),
    setNow: (time) => void (now = Date.parse(time)),
    read: (path) => readFileSync(join(root, path), 'utf8'),
    write(path, content, modified = new Date(now)) {
      const file = join(root, path);
      mkdirSync(path.endsWith('/') ? file : dirname(file), { recursive: true });
      if (path.endsWith('/')) return;
      const isRaw = typeof content === 'string' || content instanceof Uint8Array;
      writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 2));
      utimesSync(file, new Date(modified), new Date(modified));
    },
    edit: (path, change) => vault.write(path, change(vault.read(path))),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    paths: (folder = '') => [...walk(root, folder).files].sort(),
    snapshot: () => Object.fromEntries(vault.paths().map((path) => [path, vault.read(path)])),
  };
  return vault;
}
