// @vitest-environment jsdom
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openContext } from '../../src/core/app/perform';
import { applySetup } from '../../src/core/app/setup/operations';
import { PERSON } from '../../src/core/base/caller';
import { openBreaches } from '../../src/core/monitoring/audit/findings';
import { en } from '../../src/locales/en';
import { Auditor } from '../../src/obsidian/audit/auditor';
import { obsidianPorts } from '../../src/obsidian/obsidian-ports';
import { SecretScan } from '../../src/obsidian/secret-scan';
import { UnsavedEdits } from '../../src/obsidian/unsaved-edits';
import { auditing, DAY, FILES } from '../core/monitoring/audit/audited';
import { HELD_BACK, hostForTest, MANIFEST, pluginThat } from '../host/fixture';
import { FolderDisk } from '../host/folder-disk';
import { eventually } from '../support/plugin';
import { writable } from '../support/writes';

const NOTE = 'Append/Day.md';
const NEVER = { start: 1e9, check: 1e9, quiet: 1e9, quietOnPhone: 1e9, atMost: 1e9 };

/** The auditor alone in the stand-in. The clock moves, and timers fire, only when a test says so. */
async function watched(files = {}, { isSetUp = true, delays = NEVER } = {}) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() });
  onTestFinished(() => void vi.useRealTimers());
  const { vault } = writable({ ...FILES, ...files });
  if (isSetUp) await vault.person(applySetup, {});
  for (const path of vault.paths()) vault.write(path, vault.read(path), new Date(Date.now() - 3600_000));
  const host = await hostForTest({ disk: new FolderDisk(vault.root), ...HELD_BACK });
  const { api } = host.app;
  const ports = obsidianPorts(api, new UnsavedEdits(api.workspace), new SecretScan(api));
  const session = { ...ports, caller: PERSON, t: en };
  const onChange = vi.fn();
  let auditor;
  const start = async () => {
    auditor = new Auditor(api, session, onChange, delays);
    await host.loadPlugin(
      pluginThat((plugin) => plugin.addChild(auditor)),
      MANIFEST,
    );
    await auditor.check();
  };
  const catchUp = async () => (await host.settle(), auditor.check());
  const wait = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);
  await host.settle();
  await start();
  return {
    vault,
    host,
    app: api,
    onChange,
    start,
    wait,
    catchUp,
    flush: () => auditor.flush(),
    outside: (path, text, time = new Date()) => (vault.write(path, text, time), catchUp()),
    async type(path, text) {
      await host.openNote(path);
      host.retype(text);
      await host.saveEditors();
      await catchUp();
    },
    /** What is reported once every grace period is over. */
    async breaches() {
      await auditor.flush();
      await catchUp();
      wait(16 * 60);
      await auditor.check();
      return (await openBreaches(await openContext(session))).open.map(({ path }) => path).sort();
    },
  };
}

function act(html, type, init = {}) {
  const holder = document.body.createDiv();
  holder.append(...new DOMParser().parseFromString(html, 'text/html').body.children);
  const target = [...holder.querySelectorAll('*')].pop();
  target.dispatchEvent(new KeyboardEvent(type, { bubbles: true, ...init }));
  holder.remove();
}

const EDITOR = '<div class="cm-content"><div class="cm-line"></div></div>';
const receiptsIn = (vault) => vault.paths('Signoff/audit').filter((path) => path.includes('Receipts'));

describe('the person’s own doing', () => {
  it('raises nothing when they type, here or on a device that has only the files', async () => {
    const { vault, type, breaches } = await watched();
    const server = auditing(vault);
    await server.audit();
    for (const text of ['one', 'one two', 'one two three']) await type(NOTE, text);
    await type('AGENTS.md', '# Mine');
    expect(receiptsIn(vault)).toEqual([]);
    expect(await breaches()).toEqual([]);
    expect(vault.read(receiptsIn(vault)[0]).match(/\*\*mine\*\*/g)).toHaveLength(2);
    expect(await server.report()).toMatchObject({ findings: [], waiting: [] });
  });

  it('covers a renamed folder and the links that follow, but no other note', async () => {
    const { app, outside, breaches, wait, catchUp } = await watched({ 'Create/Links.md': '[[None/Person]]' });
    await app.vault.createFolder('Create/In');
    await app.vault.rename(app.vault.getFolderByPath('None'), 'Create/In/People');
    wait(10);
    await app.vault.process(app.vault.getFileByPath('Create/Links.md'), () => '[[People/Person]]');
    await catchUp();
    await outside('Create/Raw.md', 'by an agent');
    expect(await breaches()).toEqual(['Create/Raw.md']);
  });

  it.each([
    ['a box in a query', '<div class="cm-line"><input></div>', 'click', {}],
    ['a menu', '<div></div>', 'contextmenu', {}],
    ['a shortcut', EDITOR, 'keydown', { key: 'k', metaKey: true }],
    ['the palette', '<input>', 'keydown', { key: 'Enter' }],
  ])('covers what %s changes, creates and deletes', async (_, html, type, init) => {
    const { app, breaches } = await watched();
    act(html, type, init);
    await app.vault.process(app.vault.getFileByPath(NOTE), () => 'ticked');
    await app.vault.create('None/New.md', '');
    await app.fileManager.trashFile(app.vault.getFileByPath('Create/Raw.md'));
    expect(await breaches()).toEqual([]);
  });

  it('covers a property typed into the open note, and no agent’s write to another meanwhile', async () => {
    const { host, app, outside, breaches } = await watched();
    await host.openNote(NOTE);
    act('<input>', 'input');
    for (const key of ['a', 'Enter', 'Backspace']) act(EDITOR, 'keydown', { key });
    act(EDITOR, 'click');
    await app.vault.process(app.vault.getFileByPath(NOTE), () => `---\ntags: a\n---\n`);
    await outside('None/Person.md', 'by an agent');
    expect(await breaches()).toEqual(['None/Person.md']);
  });

  it('is not the editor taking in an agent’s writes, nor typing on after one', async () => {
    const { host, outside, type, breaches, wait } = await watched();
    await host.openNote(NOTE);
    await outside(NOTE, `${DAY}\nadded`);
    await outside(NOTE, 'rewritten');
    wait(60);
    await type(NOTE, 'rewritten, and typed on');
    expect(await breaches()).toEqual([NOTE]);
  });

  it('reaches the vault after a pause, and when the plugin is switched off', async () => {
    const { vault, host, type } = await watched({}, { delays: { ...NEVER, quiet: 50 } });
    await type(NOTE, 'one');
    await eventually(() => expect(receiptsIn(vault)).toHaveLength(1));
    await host.stop();
    const other = await watched();
    await other.type(NOTE, 'one');
    await other.host.unloadPlugin();
    await eventually(() => expect(receiptsIn(other.vault)).toHaveLength(1));
  });

  it('gets a receipt on a phone that the route map has not reached', async () => {
    const { vault, type, flush, catchUp } = await watched();
    vault.remove('routes.json');
    await catchUp();
    await type('Free/Board.md', 'x');
    await flush();
    expect(vault.read(receiptsIn(vault)[0])).toContain('Free/Board.md');
  });

  it('leaves nothing in a vault that is not set up, nor for a note that no rule asks about', async () => {
    for (const [isSetUp, path] of [
      [false, NOTE],
      [true, 'Free/Board.md'],
    ]) {
      const { vault, host, type, breaches } = await watched({}, { isSetUp });
      const before = vault.snapshot();
      await type(path, 'x');
      await breaches();
      expect(vault.snapshot()).toEqual({ ...before, [path]: 'x' });
      expect(vault.paths('Signoff/audit')).toHaveLength(isSetUp ? 1 : 0);
      await host.stop();
    }
  });
});

describe('a change from outside', () => {
  it('is caught although Obsidian was closed, even in a note that a sync had only just brought', async () => {
    const { vault, host, outside, start, breaches, onChange } = await watched();
    await outside('Append/Synced.md', 'from the phone');
    await host.unloadPlugin();
    for (const path of ['Append/Synced.md', 'AGENTS.md']) vault.write(path, 'rewritten', new Date());
    await host.settle();
    await start();
    expect(await breaches()).toEqual(['AGENTS.md', 'Append/Synced.md']);
    expect(onChange).toHaveBeenCalledOnce();
  });

  it('causes no write when a sync brings it, even during a click, and each device writes only its own notes', async () => {
    const { vault, type, flush, catchUp, breaches, onChange, wait } = await watched();
    await type(NOTE, 'typed here');
    await flush();
    wait(60);
    const phone = auditing(vault.onDevice('phone001'));
    phone.vault.setNow(new Date().toISOString());
    const earlier = new Date(Date.now() - 30_000);
    act('<button></button>', 'click');
    for (let at = 0; at < 1000; at++) vault.write(`${at % 2 ? 'Append' : 'Free'}/${at}.md`, `${at}`, earlier);
    vault.write(NOTE, 'typed on the phone', earlier);
    const before = vault.snapshot();
    await catchUp();
    expect(vault.snapshot()).toEqual(before);

    await phone.receipt(NOTE, 'typed here', 'typed on the phone');
    const synced = vault.snapshot();
    expect([await breaches(), vault.snapshot()]).toEqual([[], synced]);
    expect([receiptsIn(vault).length, onChange.mock.calls]).toEqual([2, []]);
  }, 60_000);
});
