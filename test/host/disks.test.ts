// @vitest-environment jsdom
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { realDelay } from './activity';
import { hostForTest, record } from './fixture';
import { FolderDisk } from './folder-disk';
import { MemoryDisk } from './memory-disk';
import { answerDiskCall } from './preview/disk-calls';
import { RemoteDisk } from './preview/remote-disk';

const EVERY_BYTE = Array.from({ length: 256 }, (_, byte) => byte);
const bufferOf = (bytes) => Uint8Array.from(bytes).buffer;
const bytesOf = async (reading) => [...new Uint8Array(await reading)];

function folderDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'disks-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return new FolderDisk(folder);
}

function remoteDisk() {
  const served = folderDisk();
  vi.stubGlobal('fetch', async (_, { body }) => Response.json(await answerDiskCall(served, body)));
  return Object.assign(new RemoteDisk('Notes'), { watch: () => () => undefined });
}

describe.each([
  ['in memory', () => new MemoryDisk()],
  ['in a folder', folderDisk],
  ['through the preview', remoteDisk],
])('%s', (_, makeDisk) => {
  test('the adapter writes, renames and removes in a dot folder', async () => {
    const { adapter } = (await hostForTest({ disk: makeDisk() })).app.vault;
    await expect(adapter.writeBinary('.store/a', bufferOf([]))).rejects.toThrow('ENOENT');
    await adapter.mkdir('.store');
    await adapter.writeBinary('.store/a', bufferOf(EVERY_BYTE));
    await adapter.writeBinary('.store/taken', bufferOf([1]));
    await expect(adapter.rename('.store/a', '.store/taken')).rejects.toThrow('already exists');
    await adapter.rename('.store/a', '.store/b');
    expect(await bytesOf(adapter.readBinary('.store/b'))).toEqual(EVERY_BYTE);

    await expect(adapter.rmdir('.store', false)).rejects.toThrow('ENOTEMPTY');
    await adapter.rmdir('.store', true);
    expect(await adapter.exists('.store')).toBe(false);
  });

  test('the vault writes bytes and text, and a file keeps its time of birth', async () => {
    const { vault } = (await hostForTest({ disk: makeDisk() })).app;
    const events = record(vault, ['create', 'modify']);
    const file = await vault.createBinary('a.bin', bufferOf([0, 255]));
    const born = await vault.adapter.stat('a.bin');
    await realDelay(20);
    await vault.modifyBinary(file, bufferOf(EVERY_BYTE));
    expect(await bytesOf(vault.readBinary(file))).toEqual(EVERY_BYTE);
    await vault.modify(file, 'é');
    await vault.rename(file, 'b.bin');

    expect(events).toEqual(['create a.bin', 'modify a.bin', 'modify a.bin']);
    expect(await vault.adapter.stat('b.bin')).toMatchObject({ ctime: born.ctime, size: 2 });
    expect(file.stat.mtime).toBeGreaterThan(born.mtime);
  });
});

test('slow file calls wait for each other', async () => {
  const { adapter } = (await hostForTest({ fileCallDelay: 20 })).app.vault;
  const start = performance.now();
  await Promise.all(['a', 'b', 'c'].map((path) => adapter.stat(path)));
  expect(performance.now() - start).toBeGreaterThan(50);
});
