import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { behavesAsVaultFiles } from './files-contract';
import { makeVault, NOW, vaultAt } from './vault';
import { TOKEN } from './writes';

const FILES = {
  ['Việt/a.md'.normalize('NFD')]: '---\ntags: [x]\n---\n[[b]] [[Gone]]',
  'b.md': `[[a]] ${TOKEN}`,
  'c.png': '',
  '.obsidian/app.json': '{}',
  'Empty/': '',
};

describe('files in memory', () => {
  behavesAsVaultFiles((files) => makeVault(files).session('person').files);

  it('have the index that they would have on disk', async () => {
    const indexOf = async (vault) => {
      const { files, folders, notes, secrets, modifiedAt } = await vault.session('person').index();
      // Each host has its own kind of fingerprint.
      for (const { traits } of notes.values()) traits.fingerprint = 0;
      return [new Set(files), new Set(folders), notes, secrets, modifiedAt('b.md')];
    };
    const vault = makeVault(FILES);
    expect(await indexOf(vault)).toEqual(await indexOf(vaultAt(vault.root)));
  });

  it('move to the disk as they are, and an earlier session follows them', async () => {
    const vault = makeVault(FILES);
    const { files } = vault.session('person');
    const before = vault.paths();
    const disk = vaultAt(vault.root);
    await files.create('New.md', 'new');
    expect([disk.paths(), disk.read('b.md')]).toEqual([['New.md', ...before], FILES['b.md']]);
    expect(statSync(join(vault.root, 'Việt/a.md'.normalize('NFD'))).mtimeMs).toBe(Date.parse(NOW));
  });
});
