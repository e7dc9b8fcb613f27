import { describe, expect, it } from 'vitest';
import { appendLines, readAllLines, replaceLines } from '../../../src/core/vault/line-store';
import { makeVault } from '../../support/vault';

const line = (text) => `- 2026-12-25T10:00:00.000Z **note** ${text}`;
const HEAD = '---\nsignoff: list\nsignoff_version: 1\n---\n\n';
const single = { folder: 'List', type: 'list', ownName: 'device01.md' };
const rotating = {
  ...single,
  ownName: (serial) => `device01 ${serial}.md`,
  readName: (name) => ({ device: name.slice(0, 8), serial: Number(name.slice(9, 13)) }),
  maxBytes: 100,
  maxLines: 2,
};

const textsIn = async (files, store) => (await readAllLines(files, store)).map(({ line }) => line.text);

describe('a line store', () => {
  it('appends to a note that has lost its last line end, without listing the folder', async () => {
    const vault = makeVault({ 'List/device01.md': HEAD + line('a') });
    const { files, ids } = await vault.context();
    const list = () => Promise.reject(new Error('listed'));
    await appendLines({ files: { ...files, list }, ids }, single, [line('b')]);
    expect(vault.read('List/device01.md')).toBe(`${HEAD}${line('a')}\n${line('b')}\n`);
  });

  it('starts a new note when the last is full, and spreads a long append', async () => {
    const vault = makeVault({ 'List/device02 0007.md': HEAD });
    const context = await vault.context();
    for (const texts of ['a', 'b', 'cde']) await appendLines(context, rotating, [...texts].map(line));
    const lines = await readAllLines(context.files, rotating);
    expect(lines.map(({ line, note }) => `${line.text} ${note}`)).toEqual([
      'a List/device01 0001.md',
      'b List/device01 0001.md',
      'c List/device01 0002.md',
      'd List/device01 0002.md',
      'e List/device01 0003.md',
    ]);
  });

  it.each([
    ['device01.md', single],
    ['device01 0001.md', rotating],
  ])('replaces only the lines in %s', async (name, store) => {
    const vault = makeVault({
      [`List/${name}`]: `${HEAD}A remark.\n\n${line('old')}\n`,
      'List/device02 0001.md': `${HEAD}${line('theirs')}\n`,
    });
    const context = await vault.context();
    await replaceLines(context, store, [line('new')]);
    expect(vault.read(`List/${name}`)).toBe(`${HEAD}A remark.\n\n${line('new')}\n`);
    expect(await textsIn(context.files, store)).toEqual(['new', 'theirs']);
  });

  it('skips an unreadable or newer note only where the store says so', async () => {
    const { files } = await makeVault({ 'List/a.md': HEAD.replace('1', '2') + line('a') }).context();
    const broken = { ...files, read: () => Promise.reject(new Error('locked')) };
    await expect(textsIn(broken, single)).rejects.toThrow('locked');
    expect(await textsIn(broken, { ...single, skipsUnreadable: true })).toEqual([]);
    expect(await textsIn(files, single)).toEqual(['a']);
    expect(await textsIn(files, { ...single, skipsNewerFormat: true })).toEqual([]);
  });
});
