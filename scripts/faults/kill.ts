import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { nodePorts } from '../../pkg/node/node-ports';
import { PENDING } from '../../src/core/writes/journal/pending';
import { Dice } from '../bench/dice';
import { ATTEMPTS_PER_KILL, LONGEST_MS, start, type Tally } from './command';
import { damageIn, hashesIn } from './damage';
import { HISTORY_SCENES, killInHistory } from './kill-history';
import { furnish, SCENES } from './scenes';

/** Kills the built command in scene after scene, and looks at what is left. */
export async function killRepeatedly(scratch: string, kills: number, seed: number) {
  const dice = new Dice(seed);
  const tallies = new Map<string, Tally>();
  const count = Object.keys({ ...SCENES, ...HISTORY_SCENES }).length;
  const due = () => Math.floor((kills + tallies.size) / count);
  for (const [name, prepare] of Object.entries(SCENES))
    tallies.set(name, await killInWrite(scratch, prepare, due(), dice));
  for (const [name, snapshots] of Object.entries(HISTORY_SCENES))
    tallies.set(name, await killInHistory(scratch, name, snapshots, due(), dice));
  return tallies;
}

/** Kills it while it holds the vault's lock. */
async function killInWrite(
  scratch: string,
  prepare: (typeof SCENES)[string],
  due: number,
  dice: Dice,
): Promise<Tally> {
  const tally: Tally = { kills: 0, midway: 0, damage: [] };
  // The first run is left to finish, and shows for how long there is something to cut short.
  let windowMs = Infinity;
  for (let attempt = 0; tally.kills < due && attempt <= (due + 2) * ATTEMPTS_PER_KILL; attempt++) {
    const root = mkdtempSync(join(scratch, 'vault-'));
    const ports = nodePorts(root, { XDG_STATE_HOME: scratch });
    furnish(root);
    const { args } = await prepare(ports);
    const before = await hashesIn(ports);
    const delay = (windowMs * (1 + dice.below(1000))) / 1000;
    const { isKilled, heldMs } = await killAfter(delay, root, start(root, scratch, args));
    if (isKilled) tally.kills++;
    else windowMs = heldMs || windowMs;
    if ((await ports.files.listHidden(PENDING)).length > 0) tally.midway++;

    const code = await start(root, scratch, ['--agent', 'hermes', 'log', 'add', 'Next']).closed;
    tally.damage.push(...(code === 0 ? await damageIn(root, ports, before) : ['the next command failed']));
    const isChanged = [...(await hashesIn(ports))].some(([path, hash]) => before.get(path) !== hash);
    if (!isKilled && !isChanged) tally.damage.push('a command that was not killed changed nothing');
    rmSync(root, { recursive: true });
  }
  return tally;
}

async function killAfter(ms: number, root: string, { child, closed }: ReturnType<typeof start>) {
  const isLocked = () => existsSync(join(root, '.signoff.lock'));
  while (child.exitCode === null && child.signalCode === null && !isLocked()) await setImmediate();
  // A timer is too coarse for a window of some milliseconds.
  let heldMs = 0;
  for (const since = performance.now(); isLocked() && heldMs < Math.min(ms, LONGEST_MS);)
    heldMs = performance.now() - since;
  if (heldMs >= ms) child.kill('SIGKILL');
  await closed;
  return { isKilled: child.signalCode === 'SIGKILL', heldMs };
}
