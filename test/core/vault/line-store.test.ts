import { describe, expect, it } from 'vitest';
import { appendLines, readAllLines, replaceLines } from '../../../src/core/vault/line-store';
import { makeVault } from '../../support/vault';

const line = (text) => `- 2026-12-25T10:00:00.000Z **note** ${text}`;
const HEAD = '---\nsignoff: list\nsignoff_version: 1\n---\n\n';
const single = { folder: 'List', type: 'list', ownName: 'device01.md' };

const textsIn = async (files, store) => (await readAllLines(files, store)).map(({ line }) => line.text);

describe('a line store', () => {
  it('appends to a note that has lost its last line end, without listing the folder', async () => {
    const vault = makeVault({ 'List/device01.md': HEAD + line('a') });
    const { files, ids } = await vault.context();
    const list = () => Promise.reject(new Error('listed'));
    await appendLines({ files: { ...files, list }, ids }, single, [line('b')]);
    expect(vault.read('List/device01.md')).toBe(`${HEAD}${line('a')}\n${line('b')}\n`);
  });

  it('replaces only the lines of its own device', async () => {
    const vault = makeVault({
      'List/device01.md': `${HEAD}A remark.\n\n${line('old')}\n`,
      'List/device02.md': `${HEAD}${line('theirs')}\n`,
    });
    const context = await vault.context();
    await replaceLines(context, single, [line('new')]);
    expect(vault.read('List/device01.md')).toBe(`${HEAD}A remark.\n\n${line('new')}\n`);
    expect(await textsIn(context.files, single)).toEqual(['new', 'theirs']);
  });

  it('skips an unreadable note only where the store says so', async () => {
    const { files } = await makeVault({ 'List/a.md': HEAD + line('a') }).context();
    const broken = { ...files, read: () => Promise.reject(new Error('locked')) };
    await expect(textsIn(broken, single)).rejects.toThrow('locked');
    expect(await textsIn(broken, { ...single, skipsUnreadable: true })).toEqual([]);
    expect(await textsIn(files, single)).toEqual(['a']);
  });
});
