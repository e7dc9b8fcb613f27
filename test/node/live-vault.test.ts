import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { openLiveVault } from '../../pkg/node/live-vault';
import { walk } from '../../pkg/node/walk';
import { perform } from '../../src/core/app/perform';
import { findOperations } from '../../src/core/vault/search/operations';
import { en } from '../../src/locales/en';
import { spyOnFs } from '../support/spy-on-fs';
import { makeVault, scratchFolder } from '../support/vault';
import { folderWith } from './folder-with';

spyOnFs('watch', 'statfsSync', 'openSync', 'readdirSync');
afterEach(() => vi.useRealTimers());

function live(files, environment = {}) {
  const vault = makeVault(files);
  const { ports, corpus, close } = openLiveVault(vault.root, environment);
  onTestFinished(close);
  const { search } = findOperations(corpus);
  const paths = async (query) =>
    (await perform({ ...ports, caller: 'codex', t: en }, search, { query })).results
      .map(({ path }) => path)
      .sort();
  return {
    ...vault,
    files: ports.files,
    paths,
    finds: (query, expected) => expect.poll(() => paths(query), { timeout: 10_000 }).toEqual(expected),
    rename: (from, to) => fs.renameSync(join(vault.root, from), join(vault.root, to)),
  };
}

const silentWatcher = () => ({
  on() {
    return this;
  },
  close() {},
});
const failing = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

describe('a watched vault', () => {
  it('reads no note and lists no subfolder again while nothing changes', async () => {
    const vault = live({ 'A/a.md': 'moss', 'A/b.md': 'fern' });
    await vault.paths('moss');
    vi.clearAllMocks();
    expect(await vault.paths('lichen')).toEqual([]);
    // Each operation reads the vault's settings.
    expect(fs.openSync.mock.calls.filter(([file]) => basename(dirname(file)) === 'A')).toEqual([]);
    expect(fs.readdirSync.mock.calls.filter(([folder]) => basename(folder) === 'A')).toEqual([]);
  });

  it('shows an edit, a new note, a deletion and each save through a rename', async () => {
    const vault = live({ 'A/a.md': 'moss', 'A/b.md': 'fern' });
    await vault.finds('moss', ['A/a.md']);
    vault.write('A/b.md', 'moss');
    await vault.finds('moss', ['A/a.md', 'A/b.md']);
    vault.write('New/Deep/é.md'.normalize('NFD'), 'moss');
    await vault.finds('moss', ['A/a.md', 'A/b.md', 'New/Deep/é.md']);
    vault.remove('A/a.md');
    await vault.finds('moss', ['A/b.md', 'New/Deep/é.md']);
    for (const word of ['first', 'second']) {
      vault.write('New/Deep/.draft', word);
      vault.rename('New/Deep/.draft', 'New/Deep/é.md'.normalize('NFD'));
      await vault.finds(word, ['New/Deep/é.md']);
    }
  });

  it('follows folders that are renamed, swapped, deleted and made again', async () => {
    const vault = live({ 'A/Sub/n.md': 'moss', 'B/Sub/n.md': 'fern' });
    await vault.finds('moss', ['A/Sub/n.md']);
    for (const [from, to] of ['AC', 'BA', 'CB']) vault.rename(from, to);
    await vault.finds('moss', ['B/Sub/n.md']);
    vault.write('B/Sub/n.md', 'lichen');
    await vault.finds('lichen', ['B/Sub/n.md']);
    vault.remove('B');
    vault.write('B/Sub/n.md', 'again');
    await vault.finds('again', ['B/Sub/n.md']);
    vault.write('B/Sub/n.md', 'later');
    await vault.finds('later', ['B/Sub/n.md']);
  });

  it('follows its own folder when that is made again', async () => {
    const vault = live({ 'a.md': 'moss' });
    await vault.finds('moss', ['a.md']);
    vault.remove('');
    vault.write('a.md', 'fern');
    await vault.finds('fern', ['a.md']);
    vault.write('b.md', 'fern');
    await vault.finds('fern', ['a.md', 'b.md']);
  });

  it('applies a new marker, route map or exclusion, and drops a note that became a link', async () => {
    const vault = live({ 'A/a.md': 'moss', 'B/b.md': 'moss', 'C/c.md': 'moss', 'd.md': 'moss' });
    await vault.finds('moss', ['A/a.md', 'B/b.md', 'C/c.md', 'd.md']);
    vault.write('A/DO_NOT_AUTO_INGEST', '');
    vault.write('System/routes.json', { exclude: ['B'] });
    await vault.finds('moss', ['C/c.md', 'd.md']);
    vault.write('System/routes.json', { exclude: ['C'] });
    await vault.finds('moss', ['B/b.md', 'd.md']);
    vault.remove('d.md');
    fs.symlinkSync('C/c.md', join(vault.root, 'd.md'));
    await vault.finds('moss', ['B/b.md']);
  });

  it('lists what a walk lists, with links of every kind', async () => {
    const vault = live({ 'A/a.md': '', '.git/x': '', 'Empty/': '' });
    const sorted = ({ files, folders }) => [[...files].sort(), [...folders].sort()];
    const links = { 'in.md': 'A/a.md', In: 'A', 'dead.md': 'nowhere', Out: folderWith({ 'x.md': '' }) };
    for (const [link, target] of Object.entries(links)) {
      fs.symlinkSync(target, join(vault.root, link));
      await expect.poll(async () => sorted(await vault.files.list(''))).toEqual(sorted(walk(vault.root, '')));
    }
  });

  it('lets the process end', () => {
    const script = join(scratchFolder(), 'script.cjs');
    const contents = `require('./pkg/node/live-vault').openLiveVault(process.argv[2], {}).corpus.contents()
      .then(({ files }) => process.stdout.write(files.join()))`;
    const stdin = { contents, resolveDir: process.cwd() };
    buildSync({ stdin, bundle: true, platform: 'node', mainFields: ['module', 'main'], outfile: script });
    const args = [script, folderWith({ 'A/a.md': '' })];
    expect(execFileSync(process.execPath, args, { encoding: 'utf8', timeout: 20_000 })).toBe('A/a.md');
  });
});

describe('before any event arrives', () => {
  async function deaf() {
    fs.watch.mockImplementation(silentWatcher);
    const vault = live({ 'a.md': 'moss' });
    await vault.paths('moss');
    return vault;
  }

  it('knows of its own writes', async () => {
    const { files, paths } = await deaf();
    const steps = [
      [() => files.create('New/b.md', 'moss'), ['New/b.md', 'a.md']],
      [() => files.update('a.md', () => 'fern'), ['New/b.md']],
      [() => files.append('a.md', ' moss'), ['New/b.md', 'a.md']],
      [() => files.move('a.md', 'c.md'), ['New/b.md', 'c.md']],
      [() => files.remove('c.md'), ['New/b.md']],
    ];
    for (const [write, expected] of steps) {
      await write();
      expect(await paths('moss')).toEqual(expected);
    }
  });

  it('tries again a note that it could not read', async () => {
    const { files, paths } = await deaf();
    await files.update('a.md', () => 'fern');
    const open = fs.openSync.getMockImplementation();
    fs.openSync.mockImplementation(failing('EBUSY'));
    expect(await paths('fern')).toEqual([]);
    fs.openSync.mockImplementation(open);
    expect(await paths('fern')).toEqual(['a.md']);
  });

  it('lists from the disk for a write', async () => {
    const { files, write } = await deaf();
    write('routes.json', {});
    expect((await files.list('')).files).toEqual(['a.md']);
    expect((await files.exclusive(() => files.list(''))).files).toContain('routes.json');
  });

  it('reads everything again after a flood of events, of which some may be lost', async () => {
    const { write, paths } = await deaf();
    write('a.md', 'fern');
    const [[, , tell]] = fs.watch.mock.calls;
    for (let count = 0; count < 5000; count++) tell('change', '.noise');
    expect(await paths('fern')).toEqual(['a.md']);
  });

  it('reads everything again after some minutes', async () => {
    const { write, paths } = await deaf();
    write('a.md', 'fern');
    expect(await paths('fern')).toEqual([]);
    vi.setSystemTime(Date.now() + 301_000);
    expect(await paths('fern')).toEqual(['a.md']);
  });
});

it.each([
  [
    'the system has no watches left',
    () => fs.watch.mockImplementationOnce(silentWatcher).mockImplementation(failing('ENOSPC')),
  ],
  ['the process has no descriptors left', () => fs.watch.mockImplementation(failing('EMFILE'))],
  ['the vault is on a network drive', () => fs.statfsSync.mockReturnValue({ type: 0x6969 })],
  ['watching is switched off', () => undefined, { SIGNOFF_WATCH: 'off' }],
])('is right at once when %s', async (_, arrange, environment = {}) => {
  fs.watch.mockImplementation(silentWatcher);
  arrange();
  const vault = live({ 'A/a.md': 'moss', 'A/b.md': 'fern' }, environment);
  expect(await vault.paths('moss')).toEqual(['A/a.md']);
  vault.remove('A/a.md');
  for (const path of ['A/b.md', 'A/c.md']) vault.write(path, 'moss');
  expect(await vault.paths('moss')).toEqual(['A/b.md', 'A/c.md']);
});
