// @vitest-environment jsdom
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { hostForTest } from './fixture';
import { FolderDisk } from './folder-disk';

let outer;
let folder;

beforeEach(() => {
  outer = mkdtempSync(join(tmpdir(), 'folder-disk-'));
  folder = join(outer, 'Notes');
  mkdirSync(folder);
  return () => rmSync(outer, { recursive: true });
});

test('saves by rename reach the index, in new and in recreated folders', async () => {
  const { app } = await hostForTest({ disk: new FolderDisk(folder) });
  const saveAndSee = async (version) => {
    mkdirSync(join(folder, 'a/b'), { recursive: true });
    writeFileSync(join(folder, 'a/b/.temp'), `---\nversion: ${version}\n---\n`);
    renameSync(join(folder, 'a/b/.temp'), join(folder, 'a/b/Note.md'));
    await vi.waitFor(
      () => expect(app.metadataCache.getCache('a/b/Note.md')?.frontmatter).toEqual({ version }),
      30_000,
    );
  };
  await saveAndSee(1);
  await saveAndSee(2);
  rmSync(join(folder, 'a'), { recursive: true });
  await saveAndSee(3);
  await saveAndSee(4);
});

test("the vault's writes land in the folder", async () => {
  const host = await hostForTest({ disk: new FolderDisk(folder) });
  const { vault } = host.app;
  await vault.rename(await vault.create('a.md', 'text'), 'b.md');
  expect([vault.getName(), readdirSync(folder), host.disk.read('b.md')]).toEqual(['Notes', ['b.md'], 'text']);
});

test.each(['../x.md', 'a/../../x.md', '/x.md', 'link/x.md', 'dangling.md'])('%s is out of reach', (path) => {
  symlinkSync(outer, join(folder, 'link'));
  symlinkSync(join(outer, 'x.md'), join(folder, 'dangling.md'));
  const disk = new FolderDisk(folder);
  expect(() => disk.write(path, '')).toThrow('not inside the vault');
  expect([disk.scan('.obsidian'), readdirSync(outer)]).toEqual([[], ['Notes']]);
});
