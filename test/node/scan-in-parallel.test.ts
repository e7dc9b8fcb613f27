import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { describe, expect, it } from 'vitest';
import { readNoteIndex } from '../../pkg/node/note-index';
import { BATCH_SIZE, claimBatch, gatherScans, scanBatch, scanWorkOn } from '../../pkg/node/scan-batches';
import { scanAlone } from '../../pkg/node/scan-file';
import { FEWEST_FOR_WORKER } from '../../pkg/node/scan-in-parallel';
import { TOKEN } from '../support/writes';
import { folderWith } from './folder-with';

const WORKER = resolve('dist/lib/scan-worker.js');

function notesOf(count) {
  const plain = Array.from({ length: count }, (_, at) => [
    `${at}.md`,
    `---\nup: "[[${at + 1}]]"\n---\n[[笔记${at}]]`,
  ]);
  const files = { ...Object.fromEntries(plain), 'key.md': `\ufeff${TOKEN}`, 'board.canvas': '{' };
  const root = folderWith(files);
  return { root, stored: [...Object.keys(files), 'gone.md'].map((name) => join(root, name)) };
}

describe('gathering scans from two threads', () => {
  it('keeps their order when a batch arrives late', () => {
    const { stored } = notesOf(3 * BATCH_SIZE);
    const work = scanWorkOn(stored);
    const first = scanBatch(work, claimBatch(work));
    const arrivals = [undefined, undefined, first];
    const scans = [...gatherScans(work, () => arrivals.shift())];
    expect(scans).toEqual([...scanAlone(stored)]);
    expect(scans[0]).toBe(first.scans[0]);
  });

  it('scans a batch that the other thread claimed and never sent', () => {
    const { stored } = notesOf(3 * BATCH_SIZE);
    const work = scanWorkOn(stored);
    claimBatch(work);
    expect([...gatherScans(work, () => undefined)]).toEqual([...scanAlone(stored)]);
  });

  it('gets the same from the built worker as from this thread', async () => {
    const { stored } = notesOf(2 * BATCH_SIZE);
    const { port1: inbox, port2: outbox } = new MessageChannel();
    const workerData = { ...scanWorkOn(stored), outbox };
    await once(new Worker(WORKER, { workerData, transferList: [outbox] }), 'exit');
    const sent = [0, 1, 2].flatMap(() => receiveMessageOnPort(inbox).message.scans);
    expect(sent).toEqual([...scanAlone(stored)]);
  });
});

describe('the command in a large vault', () => {
  it.each([
    ['starts its worker', 'super(file, options)'],
    ['does without a worker that cannot start', 'throw new Error("No threads")'],
    ['does without a worker that dies', 'super("throw 1", { ...options, eval: true })'],
  ])('%s', (_, construct) => {
    const { root } = notesOf(FEWEST_FOR_WORKER);
    const probe = `
      const threads = require('node:worker_threads');
      require('node:os').availableParallelism = () => 2;
      threads.Worker = class extends threads.Worker {
        constructor(file, options) { console.error(file); ${construct}; }
      };`;
    const preload = join(folderWith({ 'probe.cjs': probe }), 'probe.cjs');
    const args = ['--require', preload, 'dist/signoff.js', '--vault', root, 'links', '--json'];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      encoding: 'utf8',
      env: { HOME: root },
    });
    const notes = [...readNoteIndex(root).notes.values()];
    expect([status, stderr]).toEqual([0, `${WORKER}\n`]);
    expect(JSON.parse(stdout)).toEqual({
      resolved: Object.fromEntries(notes.map((note) => [note.path, note.resolved])),
      unresolved: Object.fromEntries(notes.map((note) => [note.path, note.unresolved])),
    });
  });
});
