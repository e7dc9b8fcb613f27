import { expect, it } from 'vitest';
import { MAX_READ_BYTES } from '../../src/core/base/limits';

/** They are no UTF-8. */
const BYTES = Uint8Array.of(0, 0xff, 0xfe, 13, 10);

/** What the core expects of `VaultFiles`. `open(files)` gives an implementation over those files. */
export function behavesAsVaultFiles(open) {
  const failure = (code) => expect.objectContaining({ code });

  it('reads text as stored, and null for what is no file', async () => {
    const files = await open({ 'a/b.md': '\ufeffone\r\n', 'wide.json': Buffer.from('\ufeff中', 'utf16le') });
    const paths = ['a/b.md', 'wide.json', 'a', 'gone.md', 'a/b.md/c'];
    expect(await Promise.all(paths.map((path) => files.read(path)))).toEqual([
      '\ufeffone\r\n',
      '\ufeff中',
      null,
      null,
      null,
    ]);
    expect([(await files.stat('a/b.md')).size, await files.stat('a')]).toEqual([8, null]);
  });

  it('refuses to read a file that is too large, and still tells its size', async () => {
    const files = await open({ 'big.md': Buffer.alloc(MAX_READ_BYTES + 1, 'a') });
    const tooLarge = { code: 'refused', message: expect.stringContaining('big.md is larger than 16 MB') };
    await expect(files.read('big.md')).rejects.toMatchObject(tooLarge);
    await expect(files.readForEdit('big.md')).rejects.toMatchObject(tooLarge);
    await expect(files.update('big.md', () => '')).rejects.toMatchObject(tooLarge);
    expect((await files.stat('big.md')).size).toBe(MAX_READ_BYTES + 1);
  });

  it('keeps hidden files out of sight, and never changes one', async () => {
    const files = await open({ 'a.md': '' });
    expect([await files.listHidden('x'), await files.readHidden('x/中.md')]).toEqual([[], null]);
    await files.createHidden('x/中.md', BYTES);
    await files.createHidden('x/中.md', Uint8Array.of(1));
    expect(await files.listHidden('x')).toEqual(['中.md']);
    expect([...(await files.readHidden('x/中.md'))]).toEqual([...BYTES]);
    expect(await files.list('')).toEqual({ files: ['a.md'], folders: [] });
    expect([...(await files.scan()).files.keys()]).toEqual(['a.md']);
    await files.removeHidden('x/中.md');
    await files.removeHidden('x/中.md');
    expect(await files.readHidden('x/中.md')).toBeNull();
  });

  it('moves a hidden file with parents, and tells when one came to be', async () => {
    const files = await open({});
    expect(await files.birthOfHidden('x/a')).toBeUndefined();
    await files.createHidden('x/a', BYTES);
    const birth = await files.birthOfHidden('x/a');
    await files.createHidden('x/a', BYTES);
    expect([typeof birth, await files.birthOfHidden('x/a')]).toEqual(['number', birth]);
    await files.moveHidden('x/a', 'y/z/b');
    expect([await files.listHidden('x'), [...(await files.readHidden('y/z/b'))]]).toEqual([[], [...BYTES]]);
  });

  it('scans what it lists, with the size and time of each file', async () => {
    const files = await open({ 'a/中.md': '中', 'Empty/': '', 'a/.git/x': '', '.obsidian/app.json': '{}' });
    const scan = await files.scan();
    expect([[...scan.files.keys()], [...scan.folders].sort()]).toEqual([['a/中.md'], ['Empty', 'a']]);
    expect(scan.files.get('a/中.md')).toMatchObject({ ...(await files.stat('a/中.md')), size: 3 });
  });

  it('reads and writes bytes, but only over those that were expected', async () => {
    const files = await open({});
    const other = Uint8Array.of(1, 2);
    expect(await files.readBytes('a/b.png')).toBeNull();
    await files.writeBytes('a/b.png', BYTES, null);
    await expect(files.writeBytes('a/b.png', other, null)).rejects.toEqual(failure('conflict'));
    await expect(files.writeBytes('a/b.png', other, other)).rejects.toEqual(failure('conflict'));
    expect([[...(await files.readBytes('a/b.png'))], await files.readBytes('a')]).toEqual([[...BYTES], null]);
    await files.writeBytes('a/b.png', other, BYTES);
    expect([...(await files.readBytes('a/b.png'))]).toEqual([1, 2]);
  });

  it('does not take a file that iCloud has evicted for gone', async () => {
    const files = await open({ 'a/b.md': '', 'a/.c.md.icloud': '' });
    const paths = ['a', 'a/b.md', 'a/c.md', 'a/d.md', 'x/y.md'];
    expect(await Promise.all(paths.map((path) => files.isGone(path)))).toEqual([
      false,
      false,
      false,
      true,
      true,
    ]);
  });

  it('lists what Obsidian shows, by NFC names', async () => {
    const name = 'Ghi chú.md';
    const files = await open({
      [`a/${name.normalize('NFD')}`]: 'x',
      'r.md': '',
      'a/.git/x': '',
      'node_modules/y.md': '',
      '.obsidian/app.json': '{}',
    });
    const { files: paths, folders } = await files.list('');
    expect([[...paths].sort(), folders, await files.listRoot()]).toEqual([
      [`a/${name.normalize('NFC')}`, 'r.md'],
      ['a'],
      ['r.md'],
    ]);
    expect(await files.read(`a/${name.normalize('NFC')}`)).toBe('x');
    expect(await files.list('gone')).toEqual({ files: [], folders: [] });
    expect([await files.readSettings('app.json'), await files.readSettings('gone.json')]).toEqual([
      '{}',
      null,
    ]);
  });

  it('creates with parents, and never over a file', async () => {
    const files = await open({});
    await files.create('a/b/c.md', 'one');
    await files.createFolder('a/b');
    await files.append('a/b/c.md', ' two');
    await expect(files.create('a/b/c.md', 'other')).rejects.toEqual(failure('conflict'));
    expect(await files.read('a/b/c.md')).toBe('one two');
  });

  it('updates with the BOM in place, or not at all', async () => {
    const files = await open({ 'a.md': '\ufeffone', 'latin.md': Buffer.from('caf\xe9', 'latin1') });
    await files.update('a.md', (text) => `${text} ${text.length}`);
    const stop = () => {
      throw new Error('No');
    };
    await expect(files.update('a.md', stop)).rejects.toThrow('No');
    await expect(files.update('latin.md', () => 'x')).rejects.toEqual(failure('refused'));
    await expect(files.readForEdit('latin.md')).rejects.toEqual(failure('refused'));
    await expect(files.update('gone.md', () => 'x')).rejects.toEqual(failure('not-found'));
    expect(await files.read('a.md')).toBe('\ufeffone 4');
  });

  it('moves with parents, and never over a file', async () => {
    const files = await open({ 'a.md': 'a', 'b.md': 'b' });
    await expect(files.move('a.md', 'b.md')).rejects.toEqual(failure('conflict'));
    await files.move('a.md', 'x/y/a.md');
    expect(await Promise.all(['a.md', 'b.md', 'x/y/a.md'].map((path) => files.read(path)))).toEqual([
      null,
      'b',
      'a',
    ]);
  });

  it('moves a folder with all that it holds, and never over another', async () => {
    const files = await open({ 'a/b/c.md': 'c', 'a/Empty/': '', 'd/': '' });
    await expect(files.move('a', 'd')).rejects.toEqual(failure('conflict'));
    await files.move('a', 'x/y');
    const tree = await files.list('');
    expect([tree.files, [...tree.folders].sort()]).toEqual([
      ['x/y/b/c.md'],
      ['d', 'x', 'x/y', 'x/y/Empty', 'x/y/b'],
    ]);
  });

  it('removes a file', async () => {
    const files = await open({ 'a.md': '' });
    await files.remove('a.md');
    expect(await files.readForEdit('a.md')).toBeNull();
  });

  it('removes a working file, and a folder only when it is empty', async () => {
    const files = await open({ 'a/b.md': 'b', 'c/.keep': '', 'c/d.md': 'd' });
    await files.removeIfEmpty('a');
    expect(await files.read('a/b.md')).toBe('b');
    for (const path of ['a/b.md', 'c/d.md']) await files.remove(path, { isWorkingFile: true });
    for (const folder of ['a', 'c', 'gone']) await files.removeIfEmpty(folder);
    expect([await files.read('c/d.md'), (await files.list('')).folders]).toEqual([null, ['c']]);
  });

  it('locates a path by its stored spelling, as far as it exists', async () => {
    const files = await open({ 'Work/Plan.md': '' });
    expect(
      await Promise.all(['work/PLAN.md', 'WORK', 'work/New/a.md'].map((path) => files.locate(path))),
    ).toEqual([
      { path: 'Work/Plan.md', existing: 'Work/Plan.md', kind: 'file' },
      { path: 'Work', existing: 'Work', kind: 'folder' },
      { path: 'Work/New/a.md', existing: 'Work' },
    ]);
  });

  it('writes nothing outside the vault', async () => {
    await expect((await open({})).create('../x.md', '')).rejects.toEqual(failure('refused'));
  });

  it('lets one writer in at a time, also after one has failed', async () => {
    const files = await open({ 'n.md': '0' });
    await expect(files.exclusive(() => Promise.reject(new Error('No')))).rejects.toThrow('No');
    const increment = async () => {
      const count = Number(await files.read('n.md'));
      await files.update('n.md', () => String(count + 1));
    };
    await Promise.all([1, 2, 3].map(() => files.exclusive(increment)));
    expect(await files.read('n.md')).toBe('3');
  });
}
