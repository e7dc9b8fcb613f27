// @vitest-environment jsdom
import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { listVersions } from '../../../src/core/app/changes/operations';
import { undo } from '../../../src/core/app/undo/operations';
import { PACK_BYTES } from '../../../src/core/history/store/pack-file';
import { eventually, recorderOf } from '../../support/plugin';
import { makeVault } from '../../support/vault';
import { inObsidian, LONG, movableClock, NEVER, protectedVault, recorded, removeAll, wait } from './recorded';

const PICTURE = new Uint8Array([137, 80, 78, 71, 0, 255]);
const WIKI = {
  ...Object.fromEntries(
    Array.from({ length: 46 }, (_, at) => [
      `Free/Note ${at}.md`,
      `---\r\ntags: [old]\r\n---\r\n第${at}篇 [[Note ${at + 1}]]`,
    ]),
  ),
  'Free/index.md': Array.from({ length: 545 }, (_, at) => `- [[Note ${at % 46}]] entry ${at}\n`).join(''),
  'Create/Source.md': `\ufeff${LONG}`,
  'Free/picture.png': PICTURE,
};

const bytesOf = (vault, paths) => paths.map((path) => [path, readFileSync(join(vault.root, path), 'latin1')]);
const notesOf = (vault) => vault.paths().filter((path) => !path.startsWith('Signoff/logs/'));

function accident(vault) {
  vault.setNow(new Date().toISOString());
  for (let at = 0; at < 40; at++) vault.edit(`Free/Note ${at}.md`, (text) => text.replace('old', 'new'));
  mkdirSync(join(vault.root, 'Free/Sorted'));
  for (let at = 40; at < 44; at++)
    renameSync(join(vault.root, `Free/Note ${at}.md`), join(vault.root, `Free/Sorted/Note ${at}.md`));
  for (const at of [44, 45]) vault.remove(`Free/Note ${at}.md`);
  vault.write('Create/Source.md', 'A summary');
  vault.edit('Free/index.md', (text) => text.split('\n').slice(0, 100).join('\n'));
}

describe.each([true, false])('in a vault that is set up: %s,', (isSetUp) => {
  it.each([
    ['an agent’s accident', 'closed', accident, 48],
    ['rm -rf *', 'closed', removeAll],
    ['rm -rf *', 'open', removeAll],
  ])('%s with Obsidian %s is one item, and one undo', async (_, state, damage, count) => {
    const app = await inObsidian(WIKI, { isSetUp });
    const { vault } = app;
    const [all, before] = [vault.paths(), bytesOf(vault, notesOf(vault))];
    if (state === 'closed') await app.restart(() => damage(vault));
    else damage(vault);
    await app.record();
    const { openSets } = await app.overview();
    expect(openSets.map(({ set }) => set.files.length)).toEqual([count ?? all.length]);

    expect((await app.perform(undo, { id: openSets[0].set.id })).skipped).toEqual([]);
    expect(bytesOf(vault, notesOf(vault))).toEqual(before);
    expect(vault.paths()).toEqual(isSetUp ? expect.arrayContaining(all) : all);
    expect((await app.verdict()).inbox).toEqual([]);
    // Nothing is kept of an excluded folder, not even its name.
    const { needsYou, deadRules } = await app.overview();
    expect([needsYou, JSON.stringify(deadRules)]).toEqual(
      isSetUp && !count ? [1, expect.stringContaining('Free/drafts')] : [0, '[]'],
    );
  });
});

it('a first snapshot shows its progress, and goes on where it was switched off', async () => {
  movableClock();
  const paths = ['a.png', 'b.png', 'c.png'];
  const vault = makeVault(
    Object.fromEntries(paths.map((path, at) => [path, new Uint8Array(PACK_BYTES).fill(at)])),
  );
  const app = await recorded(vault, { isFirstTaken: false });
  const { host } = app;
  const read = [];
  const readBytes = host.disk.readBytes.bind(host.disk);
  vi.spyOn(host.disk, 'readBytes').mockImplementation((path) => {
    if (paths.includes(path) && read.push(path) === 2) host.plugin.unload();
    wait(1);
    return readBytes(path);
  });
  await recorderOf(host).flush();
  expect(app.recording()).toEqual({ state: 'copying', done: 2, total: 3 });

  await app.restart();
  expect(await app.verdict()).toEqual({ inbox: [] });
  expect(read.slice(2)).not.toContain(read[0]);
  for (const path of paths)
    expect((await app.perform(listVersions, { path })).versions).toMatchObject([{ kept: true }]);
});

it('nothing is read or written while nothing happens', async () => {
  const short = (delays) => Object.fromEntries(Object.keys(delays).map((name) => [name, 10]));
  const delays = { recorder: short(NEVER.recorder), monitor: short(NEVER.monitor) };
  const { host, vault, record, overview } = await recorded(await protectedVault(), {
    delays,
    watcherDelay: 10,
  });
  await host.openNote('None/Person.md');
  host.type('x');
  vault.write('Create/Raw.md', 'Rewritten');
  // The receipt for the typing is a change too.
  for (let round = 0; round < 3; round++) await record().then(overview);
  const calls = ['stat', 'list', 'read', 'readBytes', 'write', 'append'].map((name) =>
    vi.spyOn(host.disk, name),
  );
  vi.spyOn(host.disk, 'scan').mockImplementation(() => expect.unreachable());
  await setTimeout(200);
  expect(calls.flatMap((spy) => spy.mock.calls)).toEqual([]);
  vi.restoreAllMocks();
});

it.each([true, false])(
  'a full disk is shown, and costs no label once it has room (at the start: %s)',
  async (isFirst) => {
    const delays = { ...NEVER, recorder: { ...NEVER.recorder, retry: 20 } };
    const app = await inObsidian({}, { delays, isFirstTaken: !isFirst });
    const { host } = app;
    const write = host.disk.write.bind(host.disk);
    const full = vi.spyOn(host.disk, 'write').mockImplementation((path, content) => {
      if (path.startsWith('.signoff/')) throw new Error('ENOSPC: no space left on device, write');
      write(path, content);
    });
    await host.openNote('None/Person.md');
    for (const key of 'ab') {
      host.type(key);
      await app.record();
    }
    await host.explorer.choose('Create/Raw.md', 'Delete');
    await host.answer('Delete');
    await app.record();
    await eventually(() =>
      expect(app.recording()).toEqual({ state: 'failed', error: expect.stringContaining('disk is full') }),
    );

    wait(3600);
    full.mockRestore();
    await eventually(() => expect(app.recording().state).toBe('current'));
    await app.restart();
    expect(await app.verdict()).toEqual({
      inbox: [],
      person: [...(isFirst ? [] : ['Create/Raw.md']), 'None/Person.md'],
    });
  },
);

it('a phone with slow file calls keeps notes and no attachments', async () => {
  const app = await inObsidian({ 'Free/picture.png': PICTURE }, { mobile: true, fileCallDelay: 1 });
  const { host, vault } = app;
  const raw = vault.read('Create/Raw.md');
  await host.openNote('None/Person.md');
  host.type('x');
  for (const path of ['Free/picture.png', 'Create/Raw.md']) vault.remove(path);
  const lost = ['Create/Raw.md', 'Free/picture.png'];
  expect(await app.verdict()).toEqual({ inbox: lost, nobody: lost, person: ['None/Person.md'] });
  const { skipped } = await app.perform(undo, { id: (await app.overview()).openSets[0].set.id });
  expect([vault.read('Create/Raw.md'), skipped.map(({ path }) => path)]).toEqual([raw, ['Free/picture.png']]);
});

it('a vault that is not set up gets no notes', async () => {
  const { host, vault, outside, verdict } = await inObsidian({ 'Long.md': LONG }, { isSetUp: false });
  const paths = vault.paths();
  await host.openNote('Long.md');
  host.type('', { at: 0, to: LONG.length });
  await host.explorer.choose('Create/Raw.md', 'Delete');
  await host.answer('Delete');
  await outside('None/Person.md', 'Rewritten');
  expect(await verdict()).toEqual({
    inbox: [],
    person: ['Create/Raw.md', 'Long.md'],
    nobody: ['None/Person.md'],
  });
  expect(vault.paths()).toEqual(paths.filter((path) => path !== 'Create/Raw.md'));
});
