import {
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  renameSync,
  statSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { SignoffError } from '../../src/core/base/errors';
import { sha256Hex } from '../../src/core/base/hash';
import { randomId } from '../../src/core/base/random-id';
import { removeTempFiles } from './atomic-write';
import { codeOf, fileError, isMissing, orNothing, quietly } from './file-errors';
import { contentsOfFolder, removeEmptyFolder } from './folder-entries';
import { removeWhenFree, whenFree } from './in-use';
import { pause } from './settled-read';

const LOCK_NAME = '.signoff.lock';
/** A lock without a heartbeat for this long is taken over, if its owner is on another machine or in another sandbox. */
const STALE_MS = 10_000;
/**
 * Longer if the owner's pid is alive, since synchronous work sends no heartbeat. Not for ever, since pids are reused.
 */
const STALE_WHILE_ALIVE_MS = 50_000;
const TIMEOUT_MS = 60_000;

/**
 * One lock for the vault, since most changes touch a note and the log. It lies in the vault because agents run in
 * sandboxes and containers that share nothing else. It is a folder with one empty file, which is named after its owner.
 * The usual libraries go by time alone, and can hand a stale lock to two waiters at once.
 */
export async function withVaultLock<T>(root: string, work: () => Promise<T>): Promise<T> {
  const lock = join(root, LOCK_NAME);
  const own = join(lock, newOwnerName());
  const giveUpAt = Date.now() + TIMEOUT_MS;
  for (let wait = 10; !tryToTake(root, lock, own); wait = Math.min(wait * 2, 80)) {
    if (Date.now() > giveUpAt) throw new SignoffError('conflict', (t) => t.files.busy);
    await pause(wait * (1 + Math.random()));
  }
  const heartbeat = setInterval(() => quietly(() => utimesSync(lock, new Date(), new Date())), STALE_MS / 4);
  heartbeat.unref();
  const forget = onExit(() => release(lock, own));
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    forget();
    release(lock, own);
  }
}

function tryToTake(root: string, lock: string, own: string): boolean {
  try {
    // On Windows a folder that is being removed can for a moment be neither made nor read.
    return whenFree(() => takeIfFree(lock, own) || takeIfStale(root, lock, own));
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
    isAlone = contentsOfFolder(lock).length === 1;
    return isAlone;
  } finally {
    if (!isAlone) release(lock, own);
  }
}

function takeIfStale(root: string, lock: string, own: string): boolean {
  const [owner, ...others] = contentsOfFolder(lock).sort();
  const isAlive = owner === undefined ? undefined : isOwnerAlive(owner);
  // A sync or a changed clock can date a lock in the future, and that must expire too.
  const age = Math.abs(Date.now() - statSync(lock).mtimeMs);
  if (isAlive !== false && age < (isAlive ? STALE_WHILE_ALIVE_MS : STALE_MS)) return false;
  if (owner === undefined) return enter(lock, own);
  // Of several waiters, only one can rename the file.
  renameSync(join(lock, owner), own);
  for (const other of others) removeWhenFree(join(lock, other), { recursive: true });
  removeTempFiles(root);
  return true;
}

/** A lock that another process has taken over is not empty, and so stays. */
function release(lock: string, own: string): void {
  quietly(() => whenFree(() => unlinkSync(own)));
  quietly(() => removeEmptyFolder(lock));
}

/** A name for this process as the holder of a lock. */
function newOwnerName(): string {
  return `${processSpace()}-${process.pid}-${randomId()}`;
}

/** Undefined for a process of another machine or sandbox, where the same number means another process. */
function isOwnerAlive(name: string): boolean | undefined {
  const [, space, pid] = /^(\w+)-([1-9]\d*)-/.exec(name) ?? [];
  if (space !== processSpace()) return undefined;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH' ? false : undefined;
  }
  // A zombie counts as dead: in a container, there may be no process that reaps it.
  return !/\) Z [^)]*$/.test(orNothing(() => readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? '');
}

let space: string | undefined;

/**
 * An id shared by the processes that see the same pids. On Linux a sandbox has the host's name, but pids of its own.
 */
function processSpace(): string {
  const onLinux = () =>
    orNothing(
      () => readlinkSync('/proc/self/ns/pid') + readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'),
    ) ?? randomId();
  return (space ??= sha256Hex(process.platform === 'linux' ? onLinux() : hostname()).slice(0, 12));
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const cleanUps = new Set<() => void>();
let isListening = false;

/**
 * Runs `work` if the process ends before the returned function is called. Listening also delays a signal until the event
 * loop turns, so Ctrl-C cannot cut a write short. The listeners are never removed, or a delayed signal would be lost.
 */
function onExit(work: () => void): () => void {
  if (!isListening) listen();
  cleanUps.add(work);
  return () => void cleanUps.delete(work);
}

function listen(): void {
  isListening = true;
  const cleanUp = () => cleanUps.forEach((work) => work());
  process.on('exit', cleanUp);
  for (const signal of SIGNALS) {
    process.prependListener(signal, function end() {
      // If the signal has another listener, that one decides whether the process ends.
      if (process.listenerCount(signal) > 1) return;
      cleanUp();
      // Windows raises SIGHUP when a console is closed, but cannot send it.
      process.off(signal, end).kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);
    });
  }
}
