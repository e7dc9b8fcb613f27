import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

const SIGNOFF = join(__dirname, '../../dist/signoff.js');
const AS_TERMINAL = join(__dirname, '../../test/support/as-terminal.cjs');
/** Kills that come too late do not count, so this bounds the attempts. */
export const ATTEMPTS_PER_KILL = 5;
export const LONGEST_MS = 60_000;

export interface Tally {
  kills: number;
  /** Kills that left a journal, a half-written file of the history or a half-made undo. */
  midway: number;
  damage: string[];
}

/** Starts the built command at a terminal that answers yes. */
export function start(root: string, home: string, args: readonly string[]) {
  const child = spawn(process.execPath, ['--require', AS_TERMINAL, SIGNOFF, '--vault', root, ...args], {
    env: { HOME: home, USERPROFILE: home, XDG_STATE_HOME: home },
    stdio: ['pipe', 'ignore', 'pipe'],
    timeout: LONGEST_MS,
  });
  child.stdin.on('error', () => undefined);
  child.stderr.on('data', (shown: Buffer) => shown.includes('[y/N]') && child.stdin.end('y\n'));
  return { child, closed: once(child, 'close').then(() => child.exitCode) };
}
