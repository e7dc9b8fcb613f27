// tsx scripts/bench/generate.ts DIR [--notes N] [--log-entries N] [--records N]
import { existsSync, readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { causeOf } from '../../src/core/errors';
import { generateUsedVault, YEAR } from './generate-used-vault';

async function main(): Promise<void> {
  const count = (fallback: number) => ({ type: 'string', default: String(fallback) }) as const;
  const { values, positionals } = parseArgs({
    options: { notes: count(5000), 'log-entries': count(YEAR.logEntries), records: count(YEAR.records) },
    allowPositionals: true,
  });
  const [root] = positionals;
  if (!root || (existsSync(root) && readdirSync(root).length > 0))
    throw new Error('Name a new or empty folder.');
  for (const [name, value] of Object.entries(values))
    if (!/^\d+$/.test(value)) throw new Error(`--${name} takes a whole number.`);
  const { notes, records, 'log-entries': logEntries } = values;
  await generateUsedVault(root, {
    notes: Number(notes),
    logEntries: Number(logEntries),
    records: Number(records),
  });
}

main().catch((error: unknown) => {
  process.stderr.write(`${causeOf(error)}\n`);
  process.exitCode = 1;
});
