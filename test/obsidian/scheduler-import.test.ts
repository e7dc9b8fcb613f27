// @vitest-environment jsdom
import { createRequire } from 'node:module';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { PERSON } from '../../src/core/base/caller';
import { en } from '../../src/locales/en';
import { obsidianPorts } from '../../src/obsidian/obsidian-ports';
import { isImportOn, SchedulerImport, switchImport } from '../../src/obsidian/scheduler-import';
import { UnsavedEdits } from '../../src/obsidian/unsaved-edits';
import { hostForTest, MANIFEST, pluginThat, textsOf } from '../host/fixture';
import { FolderDisk } from '../host/folder-disk';
import { hermesHome, NIGHTLY } from '../support/hermes';
import { eventually } from '../support/plugin';
import { signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';
import { writable } from '../support/writes';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function setUp({ beforeLoad = () => undefined, ...options } = {}) {
  const { vault } = writable();
  const disk = makeVault();
  const hermes = hermesHome(disk);
  hermes.set(NIGHTLY.id, {});
  const home = `${disk.root}/.hermes`;
  // As the desktop app's window has it.
  const require = vi.fn(createRequire(import.meta.url));
  vi.stubGlobal('require', require);
  const host = await hostForTest({ disk: new FolderDisk(vault.root), ...options });
  const parts = { vault, disk, hermes, home, require, host };
  beforeLoad();
  const plugin = pluginThat((self) => {
    const { app } = self;
    const session = { ...obsidianPorts(app, new UnsavedEdits(app.workspace)), caller: PERSON, t: en };
    const importer = self.addChild(
      new SchedulerImport(
        app,
        session,
        () => isImportOn(app),
        () => home,
      ),
    );
    Object.assign(parts, { app, importer });
  });
  await host.loadPlugin(plugin, MANIFEST);
  return parts;
}

describe('the plugin’s own import', () => {
  it('does nothing until it is switched on, and shares its source with the command', async () => {
    const { vault, hermes, home, require, app, importer } = await setUp();
    hermes.run(NIGHTLY.id, '12-25 12:00');
    await importer.importNow();
    expect([require.mock.calls, vault.paths()]).toEqual([[], ['routes.json']]);
    switchImport(app, true);
    await importer.importNow();
    expect(vault.read('Signoff/schedules/nightly.md')).toContain('cron: 15 22 * * *');
    const { json } = await signoffIn(vault.root)(['schedule', 'import', 'hermes', '--home', home, '--json']);
    expect(json).toMatchObject({ schedules: [{ name: 'nightly' }], added: [], changed: [], runs: 0 });
  });

  it('never reaches for Node on a phone', async () => {
    const { vault, require, app, importer } = await setUp({ mobile: true });
    switchImport(app, true);
    await importer.importNow();
    expect([require.mock.calls, vault.paths(), textsOf('.notice')]).toEqual([[], ['routes.json'], []]);
  });

  it('announces a problem once', async () => {
    const { disk, app, importer } = await setUp();
    disk.write('.hermes/cron/jobs.json', '{');
    switchImport(app, true);
    await importer.importNow();
    await importer.importNow();
    expect(textsOf('.notice')).toEqual([expect.stringContaining('jobs.json: Line 1')]);
  });

  it('runs by itself every few minutes, but not straight after a sleep, until it is unloaded', async () => {
    const { vault, app, importer } = await setUp({
      beforeLoad: () => vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date'] }),
    });
    switchImport(app, true);
    vi.advanceTimersByTime(3 * 60_000);
    await eventually(() => expect(vault.paths('Signoff/schedules/sources')).toHaveLength(1));
    const again = vi.spyOn(importer, 'importNow');
    vi.setSystemTime(Date.now() + 3600_000);
    vi.advanceTimersByTime(3 * 60_000);
    importer.unload();
    vi.advanceTimersByTime(10 * 60_000);
    expect(again).not.toHaveBeenCalled();
  });
});
