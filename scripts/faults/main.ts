import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { causeOf } from '../../src/core/base/errors';
import { killRepeatedly } from './kill';

async function main(scratch: string): Promise<void> {
  const { values } = parseArgs({
    options: { kills: { type: 'string', default: '500' }, seed: { type: 'string', default: '1' } },
  });
  for (const [name, value] of Object.entries(values))
    if (!/^[1-9]\d{0,5}$/.test(value)) throw new Error(`--${name} takes a whole number above 0.`);

  const tallies = [...(await killRepeatedly(scratch, Number(values.kills), Number(values.seed)))];
  const rows = tallies.map(([name, { kills, midway, damage }]) =>
    [name, kills, midway, damage.length].join(' | '),
  );
  const table = ['Change | Kills | Half made | Damage', '--- | --- | --- | ---', ...rows];
  const damage = tallies.flatMap(([name, tally]) => tally.damage.map((each) => `${name}: ${each}`));
  const kills = tallies.reduce((sum, [, tally]) => sum + tally.kills, 0);
  process.stdout.write([...table.map((row) => `| ${row} |`), ...damage, `${kills} kills\n`].join('\n'));
  if (damage.length > 0 || kills < Number(values.kills)) process.exitCode = 1;
}

const scratch = mkdtempSync(join(tmpdir(), 'signoff-faults-'));
main(scratch)
  .catch((error: unknown) => {
    process.stderr.write(`${causeOf(error)}\n`);
    process.exitCode = 2;
  })
  .finally(() => rmSync(scratch, { recursive: true, force: true }));
