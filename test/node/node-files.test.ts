import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { nodeFiles } from '../../pkg/node/node-files';
import { behavesAsVaultFiles } from '../support/files-contract';
import { makeVault } from '../support/vault';

describe('files on disk', () => {
  behavesAsVaultFiles((files) => nodeFiles(makeVault(files).root));

  it.skipIf(process.platform === 'win32')(
    'keep their permissions, and leave no draft or lock behind',
    async () => {
      const { root } = makeVault({ 'a.md': 'one' });
      const files = nodeFiles(root);
      chmodSync(join(root, 'a.md'), 0o600);
      await files.exclusive(() => files.update('a.md', () => 'two'));
      expect([statSync(join(root, 'a.md')).mode & 0o777, readdirSync(root)]).toEqual([0o600, ['a.md']]);
    },
  );

  it('are not replaced when something that takes no lock wrote first', async () => {
    const vault = makeVault({ 'a.md': 'one' });
    const edit = () => {
      vault.write('a.md', 'theirs');
      return 'ours';
    };
    await expect(nodeFiles(vault.root).update('a.md', edit)).rejects.toMatchObject({ code: 'conflict' });
    expect(vault.read('a.md')).toBe('theirs');
  });

  it('are written through a symlink inside the vault, but not through one that leads out', async () => {
    const [vault, outside] = [makeVault({ 'AGENTS.md': 'one' }), makeVault({ 'secret.md': 'kept' })];
    const files = nodeFiles(vault.root);
    symlinkSync('AGENTS.md', join(vault.root, 'CLAUDE.md'));
    symlinkSync(outside.root, join(vault.root, 'out'));
    await files.update('CLAUDE.md', () => 'two');
    expect([vault.read('AGENTS.md'), lstatSync(join(vault.root, 'CLAUDE.md')).isSymbolicLink()]).toEqual([
      'two',
      true,
    ]);
    await expect(files.update('out/secret.md', () => 'x')).rejects.toMatchObject({ code: 'refused' });
    await expect(files.create('out/new/a.md', 'x')).rejects.toMatchObject({ code: 'refused' });
    expect(outside.snapshot()).toEqual({ 'secret.md': 'kept' });
  });

  it.each([0, 4e12])('are not held up by the lock of a process that died, dated %d', async (time) => {
    const { root } = makeVault();
    mkdirSync(join(root, '.signoff.lock'));
    utimesSync(join(root, '.signoff.lock'), new Date(time), new Date(time));
    expect(await nodeFiles(root).exclusive(async () => 'in')).toBe('in');
  });
});
