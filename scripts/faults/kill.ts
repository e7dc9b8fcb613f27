import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { nodePorts } from '../../pkg/node/node-ports';
import { Dice } from '../bench/dice';
import { damageIn, hashesIn } from './damage';
import { furnish, SCENES } from './scenes';

const SIGNOFF = join(__dirname, '../../dist/signoff.js');
const AS_TERMINAL = join(__dirname, '../../test/support/as-terminal.cjs');
/** Kills that come too late do not count, so this bounds the attempts. */
const ATTEMPTS_PER_KILL = 5;
const LONGEST_MS = 60_000;

export interface Tally {
  kills: number;
  /** Kills after which a journal was waiting: they fell in the middle of a change. */
  midway: number;
  /** Kills after which the change stood. */
  applied: number;
  damage: string[];
}

/** Kills the built command while it holds the vault's lock, scene after scene, and looks at what is left. */
export async function killRepeatedly(scratch: string, kills: number, seed: number) {
  const dice = new Dice(seed);
  const tallies = new Map<string, Tally>();
  const scenes = Object.entries(SCENES);
  for (const [at, [name, prepare]] of scenes.entries()) {
    const tally: Tally = { kills: 0, midway: 0, applied: 0, damage: [] };
    tallies.set(name, tally);
    const due = Math.floor((kills + at) / scenes.length);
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
      if ((await ports.files.list('Signoff/undo/pending')).files.length > 0) tally.midway++;

      const code = await start(root, scratch, ['--agent', 'hermes', 'log', 'add', 'Next']).closed;
      const damage = code === 0 ? await damageIn(root, ports, before) : ['the next command failed'];
      const isChanged = [...(await hashesIn(ports))].some(([path, hash]) => before.get(path) !== hash);
      if (!isKilled && !isChanged) damage.push('a command that was not killed changed nothing');
      if (isKilled && isChanged) tally.applied++;
      tally.damage.push(...damage);
      rmSync(root, { recursive: true });
    }
  }
  return tallies;
}

function start(root: string, home: string, args: readonly string[]) {
  const child = spawn(process.execPath, ['--require', AS_TERMINAL, SIGNOFF, '--vault', root, ...args], {
    env: { HOME: home, USERPROFILE: home, XDG_STATE_HOME: home },
    stdio: ['pipe', 'ignore', 'pipe'],
    timeout: LONGEST_MS,
  });
  child.stdin.on('error', () => undefined);
  child.stderr.on('data', (shown: Buffer) => shown.includes('[y/N]') && child.stdin.end('y\n'));
  return { child, closed: once(child, 'close').then(() => child.exitCode) };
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
