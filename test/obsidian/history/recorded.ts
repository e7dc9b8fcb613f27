import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import manifest from '../../../manifest.json';
import { applySetup } from '../../../src/core/app/setup/operations';
import { RECORDER_DELAYS } from '../../../src/obsidian/history/recorder';
import { MONITOR_DELAYS } from '../../../src/obsidian/monitor/vault-monitor';
import { HELD_BACK } from '../../host/fixture';
import { monitorOf, pluginOn, pluginWith, recorderOf, uiOf } from '../../support/plugin';
import { CLOSED_FOLDERS, writable } from '../../support/writes';

export const LONG = Array.from({ length: 40 }, (_, at) => `Line ${at} of a note of some size.\n`).join('');
export const NOTE = '---\nstatus: open\n---\n- [ ] task\n\nText\n';
/** A note in each route that has a rule. */
export const PROTECTED = ['Append/Day.md', 'Create/Raw.md', 'Propose/Plan.md', 'None/Person.md'];

const never = (delays) => Object.fromEntries(Object.keys(delays).map((name) => [name, 1e9]));
export const NEVER = { recorder: never(RECORDER_DELAYS), monitor: never(MONITOR_DELAYS) };

/** Stops the clock, so that a slow machine cannot outlast a gesture. `wait` moves it on. */
export function movableClock() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() });
  onTestFinished(() => void vi.useRealTimers());
}

export const wait = (seconds) => void vi.setSystemTime(Date.now() + seconds * 1000);

export async function protectedVault(files = {}, { isSetUp = true } = {}) {
  const notes = Object.fromEntries(PROTECTED.map((path) => [path, `${NOTE}${path}\n`]));
  const { vault } = writable({ ...CLOSED_FOLDERS, ...notes, ...files });
  // The command and the plugin know each other by the disk, so the files must be there before set-up.
  void vault.root;
  vault.setNow(new Date(Date.now() - 3600_000).toISOString());
  if (isSetUp) await vault.person(applySetup, {});
  else vault.remove('routes.json');
  return vault;
}

/** The plugin on a vault. Nothing is saved, reported or recorded until the test says so. */
export async function recorded(vault, { delays = NEVER, isFirstTaken = true, ...options } = {}) {
  const host = await pluginOn(vault, { userEnabled: false, delays, ...HELD_BACK, ...options });
  const overview = async () => {
    await monitorOf(host).refresh();
    return monitorOf(host).snapshot.overview;
  };
  const app = {
    vault,
    host,
    file: (path) => host.app.vault.getAbstractFileByPath(path),
    perform: (operation, input) => uiOf(host).perform(operation, input),
    recording: () => monitorOf(host).snapshot.recording,
    overview,
    /** Switches the plugin off, calls `meanwhile`, and switches it on again. It takes no snapshot yet. */
    async restart(meanwhile) {
      const recorder = recorderOf(host);
      await host.unloadPlugin();
      await recorder.flush();
      await meanwhile?.();
      await host.settle();
      await host.loadPlugin(pluginWith(delays), manifest);
    },
    /** Another program writes a file, and Obsidian hears of it. */
    async outside(path, text) {
      vault.write(path, text, Date.now());
      await host.settle();
    },
    async save() {
      await host.saveEditors();
      await host.settle();
    },
    async record() {
      await app.save();
      await recorderOf(host).flush();
      await host.settle();
      if (vi.isFakeTimers()) wait(0.01);
    },
    /** The files that each actor changed, and those in the Inbox once no evidence is waited for. */
    async verdict() {
      await app.record();
      expect((await overview(), app.recording())).toEqual({ state: 'current', unreadable: [] });
      wait(16 * 60);
      const { sets, openSets } = await overview();
      const found = { inbox: pathsOf(openSets) };
      for (const by of new Set(sets.map(byOf))) found[by] = pathsOf(sets.filter((set) => byOf(set) === by));
      return found;
    },
  };
  if (isFirstTaken) await app.record();
  return app;
}

const byOf = ({ actor }) => actor?.by ?? 'nobody';
const pathsOf = (sets) => [...new Set(sets.flatMap(({ files }) => files.map(({ path }) => path)))].sort();

export async function inObsidian(files = {}, { isSetUp = true, ...options } = {}) {
  movableClock();
  return recorded(await protectedVault(files, { isSetUp }), options);
}

/** `rm -rf *`, which spares dot files. */
export function removeAll({ root }) {
  for (const name of readdirSync(root))
    if (!name.startsWith('.')) rmSync(join(root, name), { recursive: true });
}
