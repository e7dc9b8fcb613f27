import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { commandsOn } from './commands';
import { markdownTable, timeBesideNode, type Trial } from './compare';
import { furnish, sampleEvents } from './hook-events';
import { timeEvaluation } from './plugin';
import { FEW_RECORDS, type Vaults } from './vaults';

const SHORT_COMMAND = { names: ['route', 'write', 'log add', 'job show'], timesNode: 5 };
const FILE_TOOL_HOOK = {
  names: ['outside the vault', 'before a write, denied', 'before a write, allowed', 'after a write'],
  timesNode: 3.5,
};
const EVALUATE_PLUGIN_MS = 50;

/** A Markdown table of the three start-up targets, measured on a vault of 100 notes. */
export async function benchTargets(vaults: Vaults, rounds: number, scratch: string): Promise<string> {
  const copyOf = (vault: string) => {
    const copy = mkdtempSync(join(scratch, 'targets-'));
    cpSync(vault, copy, { recursive: true, preserveTimestamps: true });
    return copy;
  };
  const rowsFor = ({ names, timesNode }: typeof SHORT_COMMAND, trials: readonly Trial[]) =>
    timeBesideNode(trials, rounds, scratch)
      .filter(({ name }) => names.includes(name))
      .map(({ name, ms, ratio }) => [
        name,
        ms.toFixed(0),
        ratio.toFixed(2),
        `${timesNode} times`,
        verdict(ratio <= timesNode),
      ]);

  const vault = await vaults.get(100, FEW_RECORDS);
  const hooked = copyOf(await vaults.get(100));
  furnish(hooked);
  const rows = [
    ...rowsFor(SHORT_COMMAND, commandsOn(copyOf(vault), scratch)),
    ...rowsFor(FILE_TOOL_HOOK, sampleEvents(hooked)),
  ];
  const ms = await timeEvaluation(vault, rounds);
  rows.push([
    'evaluate `main.js`',
    ms.toFixed(0),
    '',
    `${EVALUATE_PLUGIN_MS} ms`,
    verdict(ms < EVALUATE_PLUGIN_MS),
  ]);
  return markdownTable(['What', 'Median ms', 'Times `node -e 0`', 'Target', 'State'], rows);
}

function verdict(isMet: boolean): string {
  return isMet ? 'Met' : 'Missed';
}
