import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable, median, SIGNOFF } from './compare';
import { furnish, sampleEvents } from './hook-events';
import { YEAR, type Vaults } from './vaults';

const VAULTS = [
  { title: '100 notes', size: 100, namesMap: true },
  { title: '50,000 notes', size: 50_000, namesMap: true },
  { title: '50,000, no `route_map`', size: 50_000, namesMap: false },
  { title: '50,000 and a year', size: 50_000, namesMap: true, history: YEAR },
];

/**
 * A Markdown table of each kind of event against each vault. Every run follows one of `node -e 0`, and the ratio is the
 * median of those pairs, so that a change in the machine's load falls on both.
 */
export async function benchHooks(vaults: Vaults, rounds: number, scratch: string): Promise<string> {
  const columns: string[][] = [];
  for (const { size, history, namesMap } of VAULTS) {
    const vault = mkdtempSync(join(scratch, 'hooked-'));
    cpSync(await vaults.get(size, history), vault, { recursive: true, preserveTimestamps: true });
    furnish(vault, { namesMap });
    columns.push(timeEvents(vault, rounds, scratch));
  }
  const rows = sampleEvents('').map(({ name }, at) => [name, ...columns.map((cells) => cells[at] ?? '')]);
  const head = ['Median ms (ratio)', ...VAULTS.map(({ title }) => title)];
  return markdownTable(head, rows);
}

function timeEvents(vault: string, rounds: number, home: string): string[] {
  const runs = sampleEvents(vault).map((event) => ({
    ...event,
    times: [] as number[],
    ratios: [] as number[],
  }));
  // The first round, which fills the system's file cache, is not counted.
  for (let round = 0; round <= rounds; round++) {
    for (const { prepare, payload, exitCode, times, ratios } of runs) {
      prepare?.();
      const bare = timeNode(['-e', '0'], home);
      const time = timeNode([SIGNOFF, 'hook', 'claude', '--vault', vault], home, payload(), exitCode);
      if (round === 0) continue;
      times.push(time);
      ratios.push(time / bare);
    }
  }
  return runs.map(({ times, ratios }) => `${median(times).toFixed(0)} (${median(ratios).toFixed(1)})`);
}

function timeNode(args: readonly string[], home: string, payload?: object, exitCode = 0): number {
  const options = { env: { HOME: home, USERPROFILE: home }, input: JSON.stringify(payload) };
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, options);
  if (status !== exitCode) throw new Error(`A hook ended with ${status}: ${stderr.toString()}`);
  return performance.now() - start;
}
