// V8 compiles a function when it is first called, so a code cache is worth most after the usual commands have run.
import { once } from 'node:events';
import { closeSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { cacheFileOf, cacheOf, compile, run, type Bundle } from '../../pkg/cli/code-cache';
import { causeOf } from '../../src/core/base/errors';
import { generateVault } from '../bench/generate-vault';
import { furnish, sampleEvents } from '../bench/hook-events';

const JOB = { jobId: 'warm-up', intent: 'Tidy up', allowedActions: ['write_files'], plan: ['Sort it'] };
/** Only the `yaml` package reads these properties. */
const UNUSUAL_NOTE = '---\nauthors:\n  - name: "A\\tB" # c\n    roles: [d, { e: 1 }]\nf: >\n  g\n---\n';
const CALLS = [
  ['health'],
  ['init', '--preset', 'numbered'],
  ['route', 'daily'],
  ['write', 'daily', '--mode', 'append', '--text', 'One'],
  ['write', 'daily', '--mode', 'append', '--text', 'Two'],
  ['search', 'garden'],
  ['log', 'add', 'Tidied up'],
  ['job', 'create', '--file', 'job.json'],
  ['job', 'show', JOB.jobId],
  ['health'],
];
const CLIENT = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'hermes', version: '1' },
};
const MESSAGES = [
  { id: 0, method: 'initialize', params: CLIENT },
  { method: 'notifications/initialized' },
  { id: 1, method: 'tools/list' },
  { id: 2, method: 'tools/call', params: { name: 'search', arguments: { query: 'garden 笔记' } } },
];

const [, , lib = ''] = process.argv;
const bundles = new Map<string, Bundle>();

function compileOnce(file: string): Bundle {
  const bundle = bundles.get(file) ?? compile(file);
  bundles.set(file, bundle);
  return bundle;
}

/** Runs a bundle in this process, as the launcher would in a new one, until it has nothing left to do. */
async function call(name: string, args: readonly string[]): Promise<void> {
  const file = join(lib, `${name}.js`);
  process.argv = [process.execPath, file, ...args];
  // Node says `beforeExit` again only after its event loop has had work.
  setImmediate(run, file, compileOnce);
  await once(process, 'beforeExit');
  // A broken command is for the tests to find, and they need a build.
  if (process.exitCode) process.stderr.write(`Warm-up: ${args.join(' ')} ended with ${process.exitCode}.\n`);
  process.exitCode = 0;
}

async function warmUpCommands(): Promise<void> {
  generateVault('vault', 100);
  writeFileSync('vault/Unusual.md', UNUSUAL_NOTE);
  writeFileSync('job.json', JSON.stringify(JOB));
  for (const args of CALLS) await call('main', ['--vault', 'vault', '--agent', 'hermes', ...args]);
}

async function warmUpHooks(): Promise<void> {
  const vault = resolve('hooked');
  furnish(vault);
  // A denial would be printed into the build's output.
  for (const { prepare, payload } of sampleEvents(vault).filter(({ exitCode }) => !exitCode)) {
    prepare?.();
    // A hook reads descriptor 0 itself, and a new descriptor gets the lowest number that is free.
    writeFileSync('event.json', JSON.stringify(payload()));
    closeSync(0);
    openSync('event.json', 'r');
    await call('hook', ['hook', 'claude', '--vault', vault]);
  }
}

async function warmUpServer(): Promise<void> {
  // Left open, or the server would close before it has answered.
  const input = new PassThrough();
  Object.defineProperty(process, 'stdin', { value: input });
  for (const message of MESSAGES) input.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  await call('mcp', ['mcp', '--vault', 'vault']);
}

async function warmUp(): Promise<void> {
  // Every run adds its listeners anew.
  for (const emitter of [process, process.stdout]) emitter.setMaxListeners(0);
  await warmUpCommands();
  await warmUpHooks();
  await warmUpServer();

  for (const [file, bundle] of bundles) {
    const partial = `${file}.${process.pid}.tmp`;
    writeFileSync(partial, cacheOf(bundle));
    renameSync(partial, cacheFileOf(file));
  }
}

warmUp().catch((error: unknown) => {
  process.stderr.write(`${causeOf(error)}\n`);
  process.exitCode = 1;
});
