import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { textHash } from '../../src/core/base/hash';
import { MAX_READ_BYTES } from '../../src/core/base/limits';
import type { Progress } from '../../src/core/vault/ports';
import { stateFolder } from './user-folders';
import { walkStored } from './walk';

/** A file that is this fresh may change again without its times showing it. */
const TIME_GRAIN_MS = 2000;

/** By vault path, as `textHash` would give it. */
export type Hashes = Map<string, string>;

/** This machine's throw-away data about one vault. */
export function cacheFolder(root: string, environment: NodeJS.ProcessEnv): string {
  return join(stateFolder(environment), 'cache', textHash(realpathSync(root)));
}

/** Reads only the files whose size or times have changed since the last call. */
export function hashVault(root: string, environment: NodeJS.ProcessEnv, progress?: Progress): Hashes {
  const file = join(cacheFolder(root, environment), 'hashes.json');
  const known = readCache<[stamp: string, hash: string]>(file);
  const fresh = new Map<string, [string, string]>();
  const settled = Date.now() - TIME_GRAIN_MS;
  const { files } = walkStored(root, '');
  let done = 0;
  for (const [path, stored] of files) {
    void progress?.('hashing', ++done, files.size);
    const [knownStamp, knownHash] = known?.get(path) ?? [];
    try {
      // `ctime` too, which `cp -p` and `touch` cannot set back.
      const { size, mtimeMs, ctimeMs } = statSync(stored);
      const stamp = `${size} ${mtimeMs} ${ctimeMs}`;
      const hash = (stamp === knownStamp && knownHash) || hashOfFile(stored, size);
      fresh.set(path, [ctimeMs < settled ? stamp : '', hash]);
    } catch {
      // Locked or half replaced just now, which is no sign that it has changed.
      if (knownHash) fresh.set(path, ['', knownHash]);
    }
  }
  writeCache(file, fresh);
  return new Map(Array.from(fresh, ([path, [, hash]]) => [path, hash]));
}

/** Undefined when it is missing or damaged. */
export function readCache<Value>(file: string): Map<string, Value> | undefined {
  try {
    return new Map(JSON.parse(readFileSync(file, 'utf8')) as [string, Value][]);
  } catch {
    return undefined;
  }
}

export function writeCache(file: string, entries: ReadonlyMap<string, unknown>): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}`, JSON.stringify([...entries]));
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // A sandbox may forbid it, and then only file times are left to go by.
  }
}

/** A file that is too large to read is known by its size alone. */
function hashOfFile(stored: string, size: number): string {
  const content = size > MAX_READ_BYTES ? String(size) : readFileSync(stored);
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}
