import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { walk } from '../../pkg/node/walk';
import { spyOnFs } from '../support/spy-on-fs';
import { folderWith } from './folder-with';

// Permissions would not stop a test that runs as root.
spyOnFs('readdirSync');

const reallyRead = readdirSync;
const filesOf = (root, folder = '') => [...walk(root, folder).files].sort();

function lockFoldersNamed(name) {
  vi.mocked(readdirSync).mockImplementation((path, options) => {
    if (path.endsWith(name)) throw Object.assign(new Error('permission denied'), { code: 'EACCES' });
    return reallyRead(path, options);
  });
}

describe('walk', () => {
  it('lists files and folders by vault path, without hidden ones', () => {
    const root = folderWith({ 'a/b/c.png': '', 'a/.d.md': '', '.git/e.md': '', 'a/node_modules/f.md': '' });
    expect(walk(root, '')).toEqual({ files: ['a/b/c.png'], folders: ['a', 'a/b'] });
    expect(walk(root, 'a')).toEqual({ files: ['a/b/c.png'], folders: ['a/b'] });
  });

  it('lists names as NFC with plain spaces, and each only once', () => {
    const root = folderWith({
      ['Việt/a\u00a0b.md'.normalize('NFD')]: '',
      ['Việt/a b.md'.normalize('NFD')]: '',
    });
    expect(filesOf(root)).toEqual(['Việt/a b.md']);
    expect(filesOf(root, 'Việt')).toEqual(['Việt/a b.md']);
  });

  it.each(['missing', 'a.md', 'a.md/b'])('finds nothing below %s', (folder) => {
    expect(walk(folderWith({ 'a.md': '' }), folder)).toEqual({ files: [], folders: [] });
  });

  it('goes on after a subfolder that it cannot read', () => {
    const root = folderWith({ 'locked/a.md': '', 'open/b.md': '' });
    lockFoldersNamed('locked');
    expect(walk(root, '')).toEqual({ files: ['open/b.md'], folders: ['locked', 'open'], locked: ['locked'] });
  });

  it('fails when it cannot read the very folder that was asked for', () => {
    const root = folderWith({ 'locked/a.md': '' });
    lockFoldersNamed('locked');
    expect(() => walk(root, 'locked')).toThrow(/locked: permission denied/);
  });
});

describe.skipIf(process.platform === 'win32')('symbolic links', () => {
  function vaultLinking(links) {
    const home = folderWith({ 'vault/notes/a.md': '', 'outside/b.md': '' });
    for (const [path, target] of Object.entries(links)) symlinkSync(join(home, target), join(home, path));
    return join(home, 'vault');
  }

  it('are followed to files, and to folders outside the vault', () => {
    const root = vaultLinking({ 'vault/c.md': 'vault/notes/a.md', 'vault/out': 'outside' });
    expect(filesOf(root)).toEqual(['c.md', 'notes/a.md', 'out/b.md']);
  });

  it('are ignored when they loop, repeat a folder or lead nowhere', () => {
    const root = vaultLinking({
      'vault/up': '',
      'vault/again': 'vault/notes',
      'vault/self': 'vault/self',
      'vault/gone.md': 'nothing',
      'vault/out': 'outside',
      'outside/loop': 'outside',
    });
    expect(filesOf(root)).toEqual(['notes/a.md', 'out/b.md']);
  });
});
