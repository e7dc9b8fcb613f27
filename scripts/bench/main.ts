import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { causeOf } from '../../src/core/base/errors';
import { commandsOn } from './commands';
import { BARE_NODE, compare, type Contender } from './compare';
import { benchDiff } from './diff';
import { benchGrowth } from './growth';
import { healthChecks } from './health';
import { benchHooks } from './hook';
import { benchPlugin } from './plugin';
import { benchReview } from './review';
import { compareSearch } from './search';
import { benchSessions } from './sessions';
import { benchSnapshots } from './snapshots';
import { benchTargets } from './targets';
import { FEW_RECORDS, Vaults, YEAR } from './vaults';

const PARTS = [
  'targets',
  'history',
  'health',
  'search',
  'commands',
  'hooks',
  'growth',
  'plugin',
  'review',
  'sessions',
  'diff',
];
const SIZES = [5_000, 50_000];

async function main(scratch: string): Promise<void> {
  const { values, positionals: folders } = parseArgs({
    options: { rounds: { type: 'string', default: '11' }, only: { type: 'string', default: PARTS.join() } },
    allowPositionals: true,
  });
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number above 0.');
  const parts = values.only.split(',');
  if (parts.some((part) => !PARTS.includes(part))) throw new Error(`--only takes some of ${PARTS.join()}.`);
  const report = (title: string, table: string) => print(`\n${title}\n\n${table}`);
  const timed = (contenders: readonly Contender[]) => compare(contenders, rounds, scratch);

  print(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${rounds} rounds`);
  for (const folder of folders) {
    if (parts.includes('history'))
      report(`History, ${basename(folder)}`, await benchSnapshots(folder, rounds, scratch));
    if (parts.includes('health'))
      report(
        `Health, ${basename(folder)}`,
        timed(await healthChecks(folder, scratch, { isAlsoSetUp: true })),
      );
    if (parts.includes('search'))
      report(`Search, ${basename(folder)}`, await compareSearch(folder, rounds, scratch));
  }
  if (folders.length > 0) return;

  const vaults = new Vaults(scratch);
  if (parts.includes('targets')) report('Targets', await benchTargets(vaults, rounds, scratch));
  if (parts.includes('history'))
    report('History, 50000 notes', await benchSnapshots(await vaults.get(50_000), rounds, scratch));
  for (const notes of parts.includes('health') ? SIZES : []) {
    for (const [title, vault] of [
      ['notes alone', await vaults.get(notes)],
      ['with a year of work', await vaults.get(notes, YEAR)],
      ['the same after `tidy --archive`', await vaults.get(notes, YEAR, { isTidied: true })],
    ] as const)
      report(`Health, ${notes} notes, ${title}`, timed(await healthChecks(vault, scratch)));
  }
  if (parts.includes('search'))
    report('Search, 5000 notes', await compareSearch(await vaults.get(5000), rounds, scratch));
  if (parts.includes('plugin'))
    report('Plugin, 50000 notes, with a year of work', await benchPlugin(await vaults.get(50_000, YEAR)));
  for (const isPhone of parts.includes('review') ? [false, true] : [])
    report(
      `Review, 5000 notes${isPhone ? ', on a phone' : ''}`,
      await benchReview(await vaults.get(5000), isPhone),
    );
  if (parts.includes('diff')) report('Diff, a note of 2 MB', await benchDiff(await vaults.get(100), rounds));
  if (parts.includes('growth')) report('Growth', await benchGrowth(vaults, rounds, scratch));
  if (parts.includes('hooks')) report('Hooks', await benchHooks(vaults, rounds, scratch));
  if (parts.includes('sessions'))
    report('Start and stop hooks', await benchSessions(vaults, rounds, scratch));
  // Last, because these write.
  if (!parts.includes('commands')) return;
  report(
    'Commands, 100 notes',
    timed([BARE_NODE, ...commandsOn(await vaults.get(100, FEW_RECORDS), scratch)]),
  );
  report(
    'Commands, 50000 notes, with a year of work',
    timed([BARE_NODE, ...commandsOn(await vaults.get(50_000, YEAR), scratch)]),
  );
}

function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

const scratch = mkdtempSync(join(tmpdir(), 'signoff-bench-'));
main(scratch)
  .catch((error: unknown) => {
    process.stderr.write(`${causeOf(error)}\n`);
    process.exitCode = 1;
  })
  .finally(() => rmSync(scratch, { recursive: true, force: true }));
