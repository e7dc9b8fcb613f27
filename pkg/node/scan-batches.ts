import type { MessagePort } from 'node:worker_threads';
import { scanFile, type Scan } from './scan-file';

export const BATCH_SIZE = 64;

/** What both threads work from. */
export interface ScanWork {
  readonly stored: readonly string[];
  /** One number in shared memory: how many batches have been claimed. */
  readonly claimed: Int32Array;
}

export interface WorkerData extends ScanWork {
  readonly outbox: MessagePort;
}

export interface ScannedBatch {
  readonly batch: number;
  readonly scans: readonly Scan[];
}

export function scanWorkOn(stored: readonly string[]): ScanWork {
  return { stored, claimed: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };
}

/** The next batch that neither thread has taken, if any is left. */
export function claimBatch({ stored, claimed }: ScanWork): number | undefined {
  const batch = Atomics.add(claimed, 0, 1);
  return batch * BATCH_SIZE < stored.length ? batch : undefined;
}

export function scanBatch({ stored }: ScanWork, batch: number): ScannedBatch {
  return { batch, scans: stored.slice(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE).map(scanFile) };
}

/**
 * Every scan, in order. This never waits: while `receive` has nothing it scans a batch itself, in the end even one
 * that the other thread has claimed. So a thread that is slow, or dies, changes nothing but the time.
 */
export function* gatherScans(work: ScanWork, receive: () => ScannedBatch | undefined): Iterable<Scan> {
  const ready = new Map<number, readonly Scan[]>();
  for (let wanted = 0; wanted * BATCH_SIZE < work.stored.length; wanted++) {
    while (!ready.has(wanted)) {
      const { batch, scans } = receive() ?? scanBatch(work, claimBatch(work) ?? wanted);
      ready.set(batch, scans);
    }
    yield* ready.get(wanted) ?? [];
    ready.delete(wanted);
  }
}
