import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { causeOf } from '../../src/core/errors';
import { compare, runNode, type Contender } from './compare';
import { generateVault } from './generate-vault';
import { benchHooks } from './hook';
import { compareSearch } from './search';

const SIGNOFF = join(__dirname, '../../dist/signoff.js');
const BASELINE = join(__dirname, 'walk-and-read.cjs');
const PARTS = ['health', 'search', 'commands', 'hooks'];
const GENERATED_SIZES = [5_000, 50_000];
const JOB = { jobId: 'bench', intent: 'Tidy the inbox', allowedActions: ['write_files'], plan: ['Sort it'] };

async function main(scratch: string): Promise<void> {
  const { values, positionals: folders } = parseArgs({
    options: { rounds: { type: 'string', default: '11' }, only: { type: 'string' } },
    allowPositionals: true,
  });
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number above 0.');
  const report = (title: string, contenders: readonly Contender[]) =>
    print(`\n${title}\n\n${compare(contenders, rounds, scratch)}`);

  print(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${rounds} rounds`);
  const { only } = values;
  if (only !== undefined && !PARTS.includes(only))
    throw new Error(`--only takes one of ${PARTS.join(', ')}.`);
  const wants = (part: string) => (only ?? part) === part;

  const sizes = folders.length === 0 && (wants('health') || wants('search')) ? GENERATED_SIZES : [];
  for (const vault of [...folders, ...sizes]) {
    const folder = typeof vault === 'string' ? vault : join(scratch, `generated-${vault}`);
    if (typeof vault === 'number') generateVault(folder, vault);
    if (wants('health')) report(basename(folder), healthChecks(folder, scratch));
    if (wants('search'))
      print(`\nSearch, ${basename(folder)}\n\n${await compareSearch(folder, rounds, scratch)}`);
  }
  if (wants('commands')) report('Short commands', shortCommands(scratch));
  if (wants('hooks')) print(`\nHooks\n\n${benchHooks(rounds, scratch)}`);
}

/** `init` writes, so it gets a copy. */
function healthChecks(vault: string, scratch: string): Contender[] {
  const setUp = mkdtempSync(join(scratch, 'set-up-'));
  cpSync(vault, setUp, { recursive: true, dereference: true, preserveTimestamps: true });
  runNode(signoff(setUp, 'init'), scratch);
  return [
    { name: 'walk and read', args: [BASELINE, vault] },
    { name: 'health', args: signoff(vault, 'health') },
    { name: 'health --json', args: signoff(vault, 'health', '--json') },
    { name: 'health, after init', args: signoff(setUp, 'health') },
    { name: 'health --json, after init', args: signoff(setUp, 'health', '--json') },
  ];
}

function shortCommands(scratch: string): Contender[] {
  const vault = join(scratch, 'starter');
  const contract = join(scratch, 'job.json');
  const asAgent = (...args: string[]) => signoff(vault, '--agent', 'bench', ...args);
  mkdirSync(vault);
  writeFileSync(contract, JSON.stringify(JOB));
  runNode(signoff(vault, 'init', '--preset', 'numbered'), scratch);
  runNode(asAgent('job', 'create', '--file', contract), scratch);
  return [
    { name: 'node -e 0', args: ['-e', '0'] },
    { name: 'route', args: asAgent('route', 'daily') },
    {
      name: 'write',
      args: signoff(vault, '--agent', 'hermes', 'write', 'daily', '--mode', 'append', '--text', '- Sorted'),
    },
    { name: 'log add', args: asAgent('log', 'add', 'Sorted the inbox') },
    { name: 'job show', args: asAgent('job', 'show', JOB.jobId) },
  ];
}

function signoff(vault: string, ...args: string[]): string[] {
  return [SIGNOFF, '--vault', vault, ...args];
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
