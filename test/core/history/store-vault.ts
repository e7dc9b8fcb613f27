import { gunzipSync } from 'node:zlib';
import { listChanges, listVersions } from '../../../src/core/app/changes/operations';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { perform } from '../../../src/core/app/perform';
import { undo } from '../../../src/core/app/undo/operations';
import { compact } from '../../../src/core/history/store/compact';
import { openHistory } from '../../../src/core/history/store/open-history';
import { readCopy } from '../../../src/core/history/store/packs';
import { historyFolder } from '../../../src/core/vault/replica';
import { makeVault } from '../../support/vault';

/** Adds what the tests of the store do all the time. Each call is a new process, which has only the disk to go by. */
export function withHistory(vault) {
  const { files, clock } = vault.session('');
  const newProcess = (more = {}) => {
    const session = vault.session('person');
    return { ...session, ids: { ...session.ids }, ...more };
  };
  const call = (operation, input = {}, ports = {}) => perform(newProcess(ports), operation, input);
  const context = async () => ({ ...(await vault.context()), ...newProcess() });
  const history = async () => openHistory(await context());
  const storeFiles = async () => {
    const folder = historyFolder((await history()).replica.id);
    return (await files.listHidden(folder)).sort().map((name) => `${folder}/${name}`);
  };
  return Object.assign(vault, {
    files,
    call,
    history,
    storeFiles,
    /** Gives the id of the set that it ends. */
    record: async () => (await call(snapshot, { endsSet: true })).set,
    undo: (id, choice) => call(undo, { id, ...choice }),
    sets: async () => (await call(listChanges)).sets,
    /** Each set's files as `kind path`, the newest set first. */
    listed: async () =>
      (await vault.sets()).map((set) => set.files.map(({ kind, path }) => `${kind} ${path}`).sort()),
    /** A file's versions, the newest first, with null for one that is not kept. */
    async texts(path) {
      const [{ versions }, ports, known] = [
        await call(listVersions, { path }),
        newProcess(),
        await history(),
      ];
      const texts = [];
      for (const { hash } of versions) texts.push(await readCopy(ports, known, hash));
      return texts.map((bytes) => (bytes ? Buffer.from(bytes).toString() : null));
    },
    compact: async () => compact(await context(), await history(), { needed: new Set() }),
    wait: (ms) => vault.setNow(new Date(clock.now().getTime() + ms).toISOString()),
    move: (from, to) => files.move(from, to),
    /** Every file's bytes, a character to each. */
    async bytes() {
      const all = {};
      for (const path of vault.paths())
        all[path] = Buffer.from(await files.readBytes(path)).toString('latin1');
      return all;
    },
    /** The names and contents of all files under `.signoff`, unpacked. */
    async stored() {
      let all = '';
      for (const path of vault.paths('.signoff')) {
        const bytes = Buffer.from(await files.readHidden(path.slice('.signoff/'.length)));
        all += path + (/\.gz\b/.test(path) ? gunzipSync(bytes) : bytes).toString();
      }
      return all;
    },
  });
}

/** A vault whose first snapshot has been taken. */
export async function recorded(files, options) {
  const vault = withHistory(makeVault(files, options));
  await vault.record();
  return vault;
}

/** Another disk with some of a vault's files, `.signoff` included. */
export async function copyOf(vault, { device = 'device01', takes = () => true } = {}) {
  const copy = withHistory(makeVault({}, { device }));
  copy.setNow(vault.session('').clock.now().toISOString());
  const hidden = vault.paths('.signoff');
  for (const path of [...vault.paths(), ...hidden, ...(hidden.length > 0 ? ['.signoff/.gitignore'] : [])])
    if (takes(path)) copy.write(path, await vault.files.readBytes(path));
  return copy;
}

/** Bytes that do not shrink. */
export const noise = (length) => Uint8Array.from({ length }, () => Math.random() * 256);

export const mapWith = (map) => ({
  'AGENTS.md': '---\nroute_map: routes.json\n---\n',
  'routes.json': { routes: { free: { path: 'Free', write: 'free' } }, ...map },
});
