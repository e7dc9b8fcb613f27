import { renameSync, rmSync } from 'node:fs';
import { isInUse } from './file-errors';

/** A little over a second in all, which is longer than a virus scanner or a sync takes for a note. */
const WAITS_MS = [10, 20, 40, 80, 160, 320, 640];

/**
 * Tries `work` again while its file is in use. The usual libraries repeat only the rename, and would then replace what was
 * saved during the wait. Here `work` includes the check that goes before it.
 */
export function whenFree<T>(work: () => T): T {
  for (const wait of WAITS_MS) {
    try {
      return work();
    } catch (error) {
      if (!isInUse(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  return work();
}

/** Replaces whatever is at `to`. */
export function renameWhenFree(from: string, to: string): void {
  whenFree(() => renameSync(from, to));
}

/** What is not there counts as removed. */
export function removeWhenFree(path: string, { recursive = false } = {}): void {
  whenFree(() => rmSync(path, { recursive, force: true }));
}
