// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { obsidianFiles } from '../../src/obsidian/obsidian-files';
import { HELD_BACK, hostForTest } from '../host/fixture';
import { MemoryDisk } from '../host/memory-disk';
import { behavesAsVaultFiles } from '../support/files-contract';

const saveNothing = async () => undefined;

describe.each([true, false])('files through the Vault API (process drops the BOM: %s)', (processDropsBom) => {
  behavesAsVaultFiles(async (files) => {
    const disk = new MemoryDisk();
    for (const [path, content] of Object.entries(files))
      if (path.endsWith('/')) disk.makeFolder(path.slice(0, -1));
      else disk.write(path, content);
    return obsidianFiles((await hostForTest({ disk, processDropsBom })).app, saveNothing);
  });
});

describe('files that the index has not seen yet', () => {
  it('are not overwritten, and their folders are no obstacle', async () => {
    const host = await hostForTest({ files: {}, ...HELD_BACK });
    const files = obsidianFiles(host.app, saveNothing);
    host.disk.write('new/a.md', 'theirs');
    await expect(files.create('new/a.md', 'ours')).rejects.toMatchObject({ code: 'conflict' });
    await files.create('new/b.md', 'ours');
    expect([host.disk.read('new/a.md'), host.disk.read('new/b.md')]).toEqual(['theirs', 'ours']);
  });
});
