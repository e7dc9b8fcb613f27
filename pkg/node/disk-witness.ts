import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { textHash } from '../../src/core/base/hash';
import type { DiskObserver } from '../../src/core/monitoring/schedules/runs/operations';
import type { FileChange } from '../../src/core/monitoring/schedules/runs/run';
import { cacheFolder, hashVault, readCache, writeCache, type Hashes } from './disk-hashes';

const KEPT_MS = 2 * 24 * 3600_000;
const MOST_KEPT = 30;

/** Keeps the vault's hashes from the start of a run outside the vault, since another process may finish the run. */
export function diskWitness(root: string, environment: NodeJS.ProcessEnv): DiskObserver {
  const folder = () => join(cacheFolder(root, environment), 'runs');
  const fileOf = (runId: string) => join(folder(), `${textHash(runId)}.json`);
  let last: Hashes | undefined;
  return {
    lastSeen: () => last,
    async begin(runId) {
      last = hashVault(root, environment);
      writeCache(fileOf(runId), last);
      forgetOld(folder());
    },
    async changesSince(runId) {
      const before = readCache<string>(fileOf(runId));
      last = hashVault(root, environment);
      return before && changesBetween(before, last);
    },
  };
}

function changesBetween(old: Hashes, fresh: Hashes): FileChange[] {
  return [...new Set([...old.keys(), ...fresh.keys()])].flatMap((path): FileChange[] => {
    const [before, after] = [old.get(path), fresh.get(path)];
    return before === after
      ? []
      : [{ path, kind: !before ? 'created' : !after ? 'deleted' : 'changed', before, after }];
  });
}

function forgetOld(folder: string): void {
  try {
    readdirSync(folder)
      .map((name) => ({ file: join(folder, name), time: statSync(join(folder, name)).mtimeMs }))
      .sort((a, b) => b.time - a.time)
      .filter(({ time }, at) => at >= MOST_KEPT || time < Date.now() - KEPT_MS)
      .forEach(({ file }) => rmSync(file, { force: true }));
  } catch {
    // The next run tries again.
  }
}
