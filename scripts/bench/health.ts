import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { TIME_GRAIN_MS } from '../../pkg/node/scan-cache';
import { stateFolder } from '../../pkg/node/user-folders';
import { cleanEnvironment, runNode, signoff, type Contender } from './compare';

const BASELINE = join(__dirname, 'walk-and-read.cjs');

/** The baseline, `health` without a cache, and `health` with the cache that this run has left. */
export async function healthChecks(
  vault: string,
  home: string,
  { isAlsoSetUp = false } = {},
): Promise<Contender[]> {
  const caches = join(stateFolder(cleanEnvironment(home)), 'cache');
  const prepare = () => rmSync(caches, { recursive: true, force: true });
  const twice = (name: string, root: string) => [
    { name: `${name}, first run`, args: signoff(root, 'health'), prepare },
    { name: `${name}, run again`, args: signoff(root, 'health') },
  ];
  const checks = [{ name: 'walk and read', args: [BASELINE, vault] }, ...twice('health', vault)];
  if (isAlsoSetUp) {
    // `init` writes, so it gets a copy.
    const setUp = mkdtempSync(join(home, 'set-up-'));
    cpSync(vault, setUp, { recursive: true, dereference: true, preserveTimestamps: true });
    runNode(signoff(setUp, 'init'), home);
    checks.push(...twice('health after init', setUp));
  }
  // Files that have just been made are not cached.
  await setTimeout(TIME_GRAIN_MS);
  return checks;
}
