import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { nodeFiles } from '../../src/node/node-files';
import { sharingWalk } from '../../src/node/shared-walk';
import { folderWith } from './folder-with';

function vault() {
  const root = folderWith({ 'a.md': '' });
  const { files, takeWalk } = sharingWalk(root, { ...nodeFiles(root), exclusive: (work) => work() });
  return {
    files,
    add: () => writeFileSync(join(root, 'b.md'), ''),
    walked: () => [...takeWalk().files.keys()],
  };
}

describe('a listing of the whole vault', () => {
  it('serves the index that is asked for at once, and no later one', async () => {
    const { files, add, walked } = vault();
    await files.list('');
    add();
    expect([walked(), walked()]).toEqual([['a.md'], ['a.md', 'b.md']]);
  });

  it('is forgotten when the process has waited', async () => {
    const { files, add, walked } = vault();
    await files.list('');
    add();
    await setImmediate();
    expect(walked()).toEqual(['a.md', 'b.md']);
  });

  it('never hides what an operation has written since', async () => {
    const { files, walked } = vault();
    await files.list('');
    await files.exclusive(async () => {
      await files.list('');
      await files.create('b.md', '');
      expect(walked()).toEqual(['a.md', 'b.md']);
    });
  });
});
