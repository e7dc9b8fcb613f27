// @vitest-environment jsdom
import { expect, test, vi } from 'vitest';
import { HELD_BACK, hostForTest, record } from './fixture';

const EVENTS = ['create', 'modify', 'delete', 'rename'];

test('an outside write is on the disk before the vault knows of it', async () => {
  const host = await hostForTest({ files: { 'Old.md': 'one' }, ...HELD_BACK });
  const { vault } = host.app;
  const events = record(vault, EVENTS);
  host.disk.write('Old.md', 'two');
  host.disk.write('Inbox/New.md', 'é');

  expect(vault.getFileByPath('Inbox/New.md')).toBeNull();
  expect(await vault.cachedRead(vault.getFileByPath('Old.md'))).toBe('one');
  await expect(vault.create('Inbox/New.md', '')).rejects.toThrow('File already exists.');

  await host.settle();
  expect(events).toEqual(['modify Old.md', 'create Inbox', 'create Inbox/New.md']);
  expect(await vault.cachedRead(vault.getFileByPath('Old.md'))).toBe('two');
  expect(vault.getFileByPath('Inbox/New.md').stat.size).toBe(2);
});

test('the watcher reports without being asked', async () => {
  const host = await hostForTest({ files: { 'a/Note.md': '' } });
  const events = record(host.app.vault, EVENTS);
  host.disk.remove('a');
  await vi.waitFor(() => expect(events).toEqual(['delete a/Note.md', 'delete a']), 30_000);
});

test('create rejects a missing parent, a colon, and a name that differs only in case', async () => {
  const { vault } = (await hostForTest({ files: { 'AGENTS.md': '' }, caseInsensitive: true })).app;
  await expect(vault.create('a/Note.md', '')).rejects.toThrow('ENOENT');
  await expect(vault.create('12:00.md', '')).rejects.toThrow('cannot contain :');
  await expect(vault.create('agents.md', '')).rejects.toThrow('File already exists.');
  expect(vault.getFileByPath('agents.md')).toBeNull();
  expect(await vault.adapter.exists('agents.md')).toBe(true);
  expect(await vault.adapter.exists('agents.md', true)).toBe(false);
});

test('createFolder makes parents, and rejects a folder that exists', async () => {
  const { vault } = (await hostForTest()).app;
  await vault.createFolder('a/b');
  expect(vault.getAllFolders().map(({ path }) => path)).toEqual(['a', 'a/b']);
  await expect(vault.createFolder('a')).rejects.toThrow('Folder already exists.');
});

test('dot paths are written, but only the adapter sees them', async () => {
  const host = await hostForTest({ files: { '.agents/Old.md': '' } });
  const { vault } = host.app;
  const events = record(vault, EVENTS);
  expect(await vault.create('.agents/New.md', 'hidden')).toBeNull();
  await host.settle();
  expect([vault.getFiles(), events]).toEqual([[], []]);
  expect(await vault.adapter.read('.agents/New.md')).toBe('hidden');
  expect((await vault.adapter.list('.agents')).files).toEqual(['.agents/Old.md', '.agents/New.md']);
});

test('process is atomic inside the app, but overwrites an outside write', async () => {
  const duringProcess = (path) => host.disk.append(path, ' outside');
  const host = await hostForTest({ files: { 'Log.md': 'start' }, duringProcess });
  const { vault } = host.app;
  const log = vault.getFileByPath('Log.md');
  await Promise.all([' a', ' b'].map((word) => vault.process(log, (text) => text + word)));
  await vault.append(log, '!');
  expect(host.disk.read('Log.md')).toBe('start a b!');
});

test.each([
  [false, '\ufefftext'],
  [true, 'text'],
])('read drops a byte order mark, with processDropsBom %s', async (processDropsBom, seenByProcess) => {
  const { vault } = (await hostForTest({ files: { 'a.md': '\ufefftext' }, processDropsBom })).app;
  const file = vault.getFileByPath('a.md');
  expect(await vault.read(file)).toBe('text');
  expect(await vault.process(file, (text) => text)).toBe(seenByProcess);
  expect((await vault.readBinary(file)).byteLength).toBe(7);
});

test('renaming a folder changes its files in place and leaves links alone', async () => {
  const host = await hostForTest({ files: { 'a/Note.md': '', 'Index.md': '[[a/Note]]' } });
  const { vault, metadataCache } = host.app;
  const note = vault.getFileByPath('a/Note.md');
  const events = record(metadataCache, ['changed'], record(vault, EVENTS));
  await expect(vault.rename(note, 'Index.md')).rejects.toThrow('already exists');
  await vault.rename(vault.getFolderByPath('a'), 'b');
  await host.settle();

  expect(events).toEqual(['rename b', 'rename b/Note.md']);
  expect(vault.getFileByPath('b/Note.md')).toBe(note);
  expect(metadataCache.unresolvedLinks).toEqual({ 'Index.md': { 'a/Note': 1 }, 'b/Note.md': {} });
});

test('a name in NFD is listed in NFC, and written under its own spelling', async () => {
  const host = await hostForTest({ files: { 'Cafe\u0301/Menu.md': 'tea' } });
  const { vault } = host.app;
  expect(await vault.read(vault.getFileByPath('Caf\u00e9/Menu.md'))).toBe('tea');
  await vault.create('Caf\u00e9/Bill.md', '3');
  expect(host.disk.read('Cafe\u0301/Bill.md')).toBe('3');
});

test('files are not listed in sorted order', async () => {
  const { vault } = (await hostForTest({ files: { 'a.md': '', 'b.md': '', 'c.json': '' } })).app;
  expect(vault.getMarkdownFiles().map(({ path }) => path)).toEqual(['b.md', 'a.md']);
});

test('what is not modelled throws, by name', async () => {
  const { app } = await hostForTest();
  expect(() => app.fileManager.getNewFileParent).toThrow('does not model FileManager.getNewFileParent');
  expect(() => app.vault.trash).toThrow('does not model Vault.trash');
});
