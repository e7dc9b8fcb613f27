import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { diskPath } from '../../pkg/node/disk-path';
import { folderWith } from './folder-with';

const decomposed = 'Việt'.normalize('NFD');

describe('diskPath', () => {
  it('finds names stored as NFD or with a no-break space, in any segment', () => {
    const root = folderWith({ [`${decomposed}/Hà Nội/9\u202fAM.md`]: 'found' });
    expect(readFileSync(diskPath(root, 'Việt/Hà Nội/9 AM.md'), 'utf8')).toBe('found');
  });

  it('puts a new file into the folder that is there', () => {
    const root = folderWith({ [`${decomposed}/a.md`]: '' });
    expect(existsSync(dirname(diskPath(root, 'Việt/new.md')))).toBe(true);
  });

  it('joins what does not exist yet', () => {
    const root = folderWith({});
    expect(diskPath(root, 'Việt/new/a.md')).toBe(join(root, 'Việt', 'new', 'a.md'));
    expect(diskPath(root, '')).toBe(root);
  });
});
