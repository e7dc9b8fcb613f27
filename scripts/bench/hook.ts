import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable, timeBesideNode } from './compare';
import { furnish, sampleEvents } from './hook-events';
import { YEAR, type Vaults } from './vaults';

const VAULTS = [
  { title: '100 notes', size: 100, namesMap: true },
  { title: '50,000 notes', size: 50_000, namesMap: true },
  { title: '50,000, no `route_map`', size: 50_000, namesMap: false },
  { title: '50,000 and a year', size: 50_000, namesMap: true, history: YEAR },
];

/** A Markdown table of each kind of event against each vault. */
export async function benchHooks(vaults: Vaults, rounds: number, scratch: string): Promise<string> {
  const columns: string[][] = [];
  for (const { size, history, namesMap } of VAULTS) {
    const vault = mkdtempSync(join(scratch, 'hooked-'));
    cpSync(await vaults.get(size, history), vault, { recursive: true, preserveTimestamps: true });
    furnish(vault, { namesMap });
    const timings = timeBesideNode(sampleEvents(vault), rounds, scratch);
    columns.push(timings.map(({ ms, ratio }) => `${ms.toFixed(0)} (${ratio.toFixed(1)})`));
  }
  const rows = sampleEvents('').map(({ name }, at) => [name, ...columns.map((cells) => cells[at] ?? '')]);
  const head = ['Median ms (ratio)', ...VAULTS.map(({ title }) => title)];
  return markdownTable(head, rows);
}
