// The search benchmark by itself: tsx scripts/bench/search-main.ts [--rounds N] [vault]...
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { causeOf } from '../../src/core/errors';
import { generateVault } from './generate-vault';
import { compareSearch } from './search';

const GENERATED_SIZE = 5000;

async function main(scratch: string): Promise<void> {
  const { values, positionals: folders } = parseArgs({
    options: { rounds: { type: 'string', default: '5' } },
    allowPositionals: true,
  });
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number above 0.');
  const report = async (title: string, vault: string) =>
    process.stdout.write(`\n${title}\n\n${await compareSearch(vault, rounds, scratch)}\n`);

  for (const folder of folders) await report(folder, folder);
  if (folders.length > 0) return;
  generateVault(join(scratch, 'generated'), GENERATED_SIZE);
  await report(`${GENERATED_SIZE} generated notes`, join(scratch, 'generated'));
}

const scratch = mkdtempSync(join(tmpdir(), 'signoff-bench-'));
main(scratch)
  .finally(() => rmSync(scratch, { recursive: true, force: true }))
  .catch((error: unknown) => {
    process.stderr.write(`${causeOf(error)}\n`);
    process.exitCode = 1;
  });
