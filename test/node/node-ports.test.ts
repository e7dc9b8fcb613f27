import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { nodePorts, withOneListing } from '../../pkg/node/node-ports';
import { folderWith } from './folder-with';

it('answers the listing of the vault and every index from one walk, and other folders from the disk', async () => {
  const root = folderWith({ 'Notes/a.md': '[[a]]' });
  const { files, index } = withOneListing(nodePorts(root, {}), root, {});
  writeFileSync(join(root, 'Notes/b.md'), '');
  expect(await files.list('')).toEqual({ files: ['Notes/a.md'], folders: ['Notes'] });
  expect((await files.list('Notes')).files).toEqual(['Notes/a.md', 'Notes/b.md']);
  for (const { notes } of [await index(), await index()]) {
    expect([...notes.values()]).toMatchObject([{ path: 'Notes/a.md', resolved: { 'Notes/a.md': 1 } }]);
  }
});
