import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gatherScans, scanWorkOn, type ScannedBatch, type WorkerData } from './scan-batches';
import { scanAlone, type Scanner } from './scan-file';

/** Fewer are read before a thread has started and warmed up. */
export const FEWEST_FOR_WORKER = 2500;

/** Has a second thread scan along, where that pays. Node's modules are not imported, since few calls need them. */
export const scanInParallel: Scanner = (stored) => {
  if (stored.length < FEWEST_FOR_WORKER || process.getBuiltinModule('node:os').availableParallelism() < 2) {
    return scanAlone(stored);
  }
  const { MessageChannel, receiveMessageOnPort, Worker } = process.getBuiltinModule('node:worker_threads');
  const { port1: inbox, port2: outbox } = new MessageChannel();
  const work: WorkerData = { ...scanWorkOn(stored), outbox };
  try {
    // It takes nothing over from this process: no preloaded modules, and no streams.
    const apart = { env: {}, execArgv: [], stdout: true, stderr: true };
    new Worker(workerScript(), { workerData: work, transferList: [outbox], ...apart })
      .on('error', () => undefined)
      .unref();
  } catch {
    // A sandbox may allow no threads, and this one then scans every batch.
  }
  return gatherScans(work, () => receiveMessageOnPort(inbox)?.message as ScannedBatch | undefined);
};

/** A bundle does not know its own folder, but the command that was started lies beside `lib`. */
function workerScript(): string {
  return join(dirname(realpathSync(process.argv[1] ?? '')), 'lib', 'scan-worker.js');
}
