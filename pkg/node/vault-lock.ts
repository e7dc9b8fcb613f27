import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { SignoffError } from '../../src/core/base/errors';
import { removeDrafts } from './atomic-write';
import { codeOf, fileError, isMissing, quietly } from './file-errors';
import { isOwnerAlive, newOwnerName } from './lock-owner';
import { onExit } from './on-exit';
import { pause } from './settled-read';

const LOCK_NAME = '.signoff.lock';
/** How long a lock holds others up without a sign of life, when its owner cannot be seen from here. */
const STALE_MS = 10_000;
/** Work that never yields gives no sign of life. But a living process may also have only the owner's number. */
const STALE_WHILE_ALIVE_MS = 50_000;
const PATIENCE_MS = 60_000;

/**
 * One lock for the vault, since most changes touch a note and the log. It lies in the vault because agents run in
 * sandboxes and containers that share nothing else. It is a folder with one empty file, which is named after its owner.
 * The usual libraries go by time alone, and can hand a stale lock to two waiters at once.
 */
export async function withVaultLock<T>(root: string, work: () => Promise<T>): Promise<T> {
  const lock = join(root, LOCK_NAME);
  const own = join(lock, newOwnerName());
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (let wait = 10; !tryToTake(root, lock, own); wait = Math.min(wait * 2, 80)) {
    if (Date.now() > giveUpAt) throw new SignoffError('conflict', (t) => t.files.busy);
    await pause(wait * (1 + Math.random()));
  }
  const signOfLife = setInterval(() => quietly(() => utimesSync(lock, new Date(), new Date())), STALE_MS / 4);
  signOfLife.unref();
  const forget = onExit(() => release(lock, own));
  try {
    return await work();
  } finally {
    clearInterval(signOfLife);
    forget();
    release(lock, own);
  }
}

function tryToTake(root: string, lock: string, own: string): boolean {
  try {
    return takeIfFree(lock, own) || takeIfLeft(root, lock, own);
  } catch (error) {
    // Another process was quicker, or has just let go.
    if (isMissing(error) && statSync(root, { throwIfNoEntry: false })?.isDirectory()) return false;
    throw fileError(root, error);
  }
}

function takeIfFree(lock: string, own: string): boolean {
  try {
    mkdirSync(lock);
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
  return enter(lock, own);
}

function enter(lock: string, own: string): boolean {
  let isAlone = false;
  try {
    closeSync(openSync(own, 'wx'));
    isAlone = readdirSync(lock).length === 1;
    return isAlone;
  } finally {
    if (!isAlone) release(lock, own);
  }
}

function takeIfLeft(root: string, lock: string, own: string): boolean {
  const [owner, ...others] = readdirSync(lock).sort();
  const isAlive = owner === undefined ? undefined : isOwnerAlive(owner);
  // A lock from the future was left by a sync or a changed clock.
  const age = Math.abs(Date.now() - statSync(lock).mtimeMs);
  if (isAlive !== false && age < (isAlive ? STALE_WHILE_ALIVE_MS : STALE_MS)) return false;
  if (owner === undefined) return enter(lock, own);
  // Of several waiters, only one can rename the file.
  renameSync(join(lock, owner), own);
  for (const other of others) rmSync(join(lock, other), { recursive: true, force: true });
  removeDrafts(root);
  return true;
}

/** A lock that another process has taken over is not empty, and so stays. */
function release(lock: string, own: string): void {
  quietly(() => unlinkSync(own));
  quietly(() => rmdirSync(lock));
}
