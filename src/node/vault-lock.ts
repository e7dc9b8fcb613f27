import { accessSync, constants, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SignoffError } from '../core/errors';
import { codeOf, fileError } from './file-errors';

const LOCK_NAME = '.signoff.lock';
/** How long the lock of a killed process holds others up. */
const STALE_MS = 10_000;

/**
 * One lock for the vault, since most changes touch a note and the log. It lies in the vault because agents
 * run in sandboxes and containers that share nothing else.
 */
export async function withVaultLock<T>(root: string, work: () => Promise<T>): Promise<T> {
  // Loaded late: it patches `fs` and hooks signals, which a command that only reads can do without.
  const { lock } = await import('proper-lockfile');
  const lockfilePath = join(root, LOCK_NAME);
  try {
    // The library would take a vault that cannot be written for a busy one, and wait.
    accessSync(root, constants.W_OK);
    // A lock from the future, left by a sync or a changed clock, would not go stale until then.
    const since = statSync(lockfilePath, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (since > Date.now() + STALE_MS) rmSync(lockfilePath, { recursive: true, force: true });
  } catch (error) {
    throw fileError(root, error);
  }
  const release = await lock(root, {
    lockfilePath,
    stale: STALE_MS,
    retries: { forever: true, maxRetryTime: 60_000, minTimeout: 10, maxTimeout: 120, randomize: true },
    // Each write checks its own file again before replacing it, so a lost lock is no reason to crash.
    onCompromised: () => undefined,
  }).catch((error: unknown) => {
    throw codeOf(error) === 'ELOCKED'
      ? new SignoffError('conflict', (t) => t.files.busy)
      : fileError(LOCK_NAME, error);
  });
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}
