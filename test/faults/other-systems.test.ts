// Windows' and macOS' rules for files, imitated by replacing functions of `node:fs`.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { SavedValue } from '../../pkg/cli/hooks/saved-values';
import { replaceUserFile } from '../../pkg/cli/install/user-file';
import { readCorpus } from '../../pkg/node/corpus';
import { nodeFiles } from '../../pkg/node/node-files';
import { scan } from '../../pkg/node/scan';
import { comparablePath } from '../../src/core/base/paths';
import { withHistory } from '../core/history/store-vault';
import { makeVault, scratchFolder } from '../support/vault';

const real = { ...fs };

function replace(name, implementation) {
  vi.spyOn(fs, name).mockImplementation(implementation);
  syncBuiltinESMExports();
}

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

function onDisk(files) {
  const vault = makeVault(files);
  return Object.assign(vault, { files: nodeFiles(vault.root), at: (path) => join(vault.root, path) });
}

/** Makes `call` fail as on Windows whenever `isOpen` says so for its paths. Gives the waits, which take no time. */
function refuse(call, isOpen, platform = 'win32') {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  replace(call, (...args) => {
    if (isOpen(...args)) throw Object.assign(new Error('EPERM: operation not permitted'), { code: 'EPERM' });
    return real[call](...args);
  });
  return vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
}

const firstTimes = (count) => () => count-- > 0;

describe('a file that another program has open', () => {
  const FILES = { 'a.md': 'one', '.signoff/h': 'hidden' };

  it.each([
    ['replaced', 'renameSync', (files) => files.update('a.md', () => 'two'), { 'a.md': 'two' }],
    ['added to', 'openSync', (files) => files.append('a.md', '!'), { 'a.md': 'one!' }],
    ['moved', 'renameSync', (files) => files.move('a.md', 'b.md'), { 'b.md': 'one' }],
    ['removed', 'unlinkSync', (files) => files.remove('a.md'), {}],
  ])('is %s once it is free', async (_, call, change, after) => {
    const vault = onDisk(FILES);
    const waits = refuse(call, firstTimes(3));
    await change(vault.files);
    expect([vault.snapshot(), waits.mock.calls.length]).toEqual([after, 3]);
    expect(fs.readdirSync(vault.root).sort()).toEqual(['.signoff', ...Object.keys(after)]);
  });

  it.each([
    ['renameSync', (files) => files.moveHidden('h', 'i'), ['i']],
    ['rmSync', (files) => files.removeHidden('h'), []],
    ['readFileSync', (files) => files.readHidden('h'), ['h']],
  ])('is waited for in the hidden folder too: %s', async (call, change, after) => {
    const { files } = onDisk(FILES);
    const waits = refuse(call, firstTimes(2));
    await change(files);
    expect([await files.listHidden(''), waits.mock.calls.length]).toEqual([after, 2]);
  });

  it('is left whole if it stays open, and the error says why', async () => {
    const vault = onDisk({ 'a.md': 'one' });
    refuse('renameSync', () => true);
    await expect(vault.files.update('a.md', () => 'two')).rejects.toThrow('a.md is open in another program');
    expect([vault.read('a.md'), fs.readdirSync(vault.root)]).toEqual(['one', ['a.md']]);
  });

  it('is not waited for where the same code means a missing right', async () => {
    const { files } = onDisk(FILES);
    const waits = refuse('renameSync', () => true, 'darwin');
    await expect(files.update('a.md', () => 'two')).rejects.toThrow('operation not permitted');
    expect(waits).not.toHaveBeenCalled();
  });

  it.each([
    ['replaced', 'renameSync', (files) => files.update('a.md', () => 'two')],
    ['removed', 'unlinkSync', (files) => files.remove('a.md')],
  ])('is not %s if it is saved during the wait', async (_, call, change) => {
    const vault = onDisk(FILES);
    refuse(call, firstTimes(1)).mockImplementation(() => vault.write('a.md', 'typed'));
    await expect(change(vault.files)).rejects.toMatchObject({ code: 'conflict' });
    expect(vault.read('a.md')).toBe('typed');
  });

  it('does not lose a save at the last moment that cannot be put back', async () => {
    const vault = onDisk(FILES);
    const isFirst = firstTimes(1);
    refuse('renameSync', () => !isFirst() || vault.write('a.md', 'typed'));
    await expect(vault.files.update('a.md', () => 'two')).rejects.toThrow('open in another program');
    expect(Object.entries(vault.snapshot())).toEqual([
      [expect.stringMatching(/^a \(conflicted copy \d{4}-\d\d-\d\d \w+\)\.md$/), 'typed'],
      ['a.md', 'two'],
    ]);
  });

  it('holds up neither a hook nor the installer', () => {
    const folder = scratchFolder();
    const [saved, config] = [new SavedValue({ XDG_STATE_HOME: folder }, 'call', [1]), join(folder, 'a.json')];
    let calls = 0;
    refuse('renameSync', () => calls++ % 2 === 0);
    saved.write('kept');
    replaceUserFile(config, null, '{}');
    expect([saved.read(), fs.readFileSync(config, 'utf8'), calls]).toEqual(['kept', '{}', 4]);
  });
});

describe('the lock', () => {
  it.each(['mkdirSync', 'unlinkSync', 'rmdirSync'])(
    'is taken and let go though %s fails at first',
    async (call) => {
      const { files, root } = onDisk();
      refuse(call, firstTimes(2));
      expect([await files.exclusive(async () => 'in'), fs.readdirSync(root)]).toEqual(['in', []]);
    },
  );

  it.each(['.DS_Store', '._owner', 'desktop.ini'])('does not take %s for an owner', async (name) => {
    const { files, root } = onDisk();
    replace('mkdirSync', (folder) => (real.mkdirSync(folder), fs.writeFileSync(join(folder, name), '')));
    expect([await files.exclusive(async () => 'in'), fs.readdirSync(root)]).toEqual(['in', []]);
  });
});

it('what OneDrive manages is listed and searched, though a listing calls it links', async () => {
  const { files, root } = onDisk({ 'a.md': '', 'F/G/b.md': '' });
  const asLink = ({ name }) => ({
    name,
    isFile: () => false,
    isDirectory: () => false,
    isSymbolicLink: () => true,
  });
  replace('readdirSync', (...args) => real.readdirSync(...args).map(asLink));
  const whole = { files: ['a.md', 'F/G/b.md'], folders: ['F', 'F/G'] };
  expect([await files.list(''), await readCorpus(root).contents()]).toMatchObject([whole, whole]);
});

it.each([
  [1000, 0],
  [4000, 5000],
])('on FAT, which has no time of change, a file saved %d ms ago is stamped %d', (age, changedAt) => {
  const { root } = onDisk({ 'a.md': '' });
  vi.spyOn(Date, 'now').mockReturnValue(100_000 + age);
  replace('statSync', () => ({ size: 0, mtimeMs: 100_000, ctimeMs: 5000 }));
  expect(scan(root).files.get('a.md').changedAt).toBe(changedAt);
});

it.each(['..\\x.md', 'a\\..\\..\\x.md', 'C:\\x.md'])('%s is outside the vault', async (path) => {
  await expect(onDisk().files.read(path)).rejects.toMatchObject({ code: 'refused' });
});

describe('on a disk that ignores letter case and Unicode forms', () => {
  function stored(path) {
    if (typeof path !== 'string' || real.existsSync(path)) return path;
    const folder = stored(dirname(path));
    const names = real.existsSync(folder) ? real.readdirSync(folder) : [];
    const name = names.find((each) => comparablePath(each) === comparablePath(basename(path)));
    return join(folder, name ?? basename(path));
  }

  function ignoreCase() {
    for (const call of [
      'access',
      'exists',
      'lstat',
      'mkdir',
      'open',
      'readdir',
      'readFile',
      'rmdir',
      'stat',
      'unlink',
    ])
      replace(`${call}Sync`, (path, ...rest) => real[`${call}Sync`](stored(path), ...rest));
    for (const call of ['linkSync', 'renameSync'])
      replace(call, (from, to) => real[call](stored(from), stored(to)));
    const { native } = fs.realpathSync;
    vi.spyOn(fs.realpathSync, 'native').mockImplementation((path) => native(stored(path)));
  }

  it.each([
    ['a file', 'Wiki/Việt.md', 'Wiki/VIỆT.md'.normalize('NFD')],
    ['a folder that Finder has shown', 'Wiki', 'wiki'],
  ])('a new case for the name of %s is one move, and is undone', async (_, from, to) => {
    const vault = withHistory(onDisk({ 'Wiki/Việt.md': 'text', 'Wiki/.DS_Store': '' }));
    ignoreCase();
    await vault.record();
    real.renameSync(vault.at(from), vault.at(to));
    const id = await vault.record();
    expect(await vault.listed()).toEqual([[`moved ${vault.paths()[0]}`]]);
    expect((await vault.undo(id)).skipped).toEqual([]);
    expect(vault.snapshot()).toEqual({ 'Wiki/Việt.md': 'text' });
  });
});
