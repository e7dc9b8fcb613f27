// V8 compiles a function when it is first called, so a code cache is worth most after the usual commands have run.
import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { cacheFileOf, cacheOf, compile, run, type Bundle } from '../../src/cli/code-cache';
import { causeOf } from '../../src/core/errors';
import { generateVault } from '../bench/generate-vault';

const JOB = { jobId: 'warm-up', intent: 'Tidy up', allowedActions: ['write_files'], plan: ['Sort it'] };
/** Only the `yaml` package reads these properties. */
const UNUSUAL_NOTE = '---\nauthors:\n  - name: "A\\tB" # c\n    roles: [d, { e: 1 }]\nf: >\n  g\n---\n';
const CALLS = [
  ['health'],
  ['init', '--preset', 'numbered'],
  ['route', 'daily'],
  ['write', 'daily', '--mode', 'append', '--text', 'One'],
  ['write', 'daily', '--mode', 'append', '--text', 'Two'],
  ['log', 'add', 'Tidied up'],
  ['job', 'create', '--file', 'job.json'],
  ['job', 'show', JOB.jobId],
  ['health'],
];

async function warmUp(main: string): Promise<void> {
  const bundles = new Map<string, Bundle>();
  const compileOnce = (file: string) => {
    const bundle = bundles.get(file) ?? compile(file);
    bundles.set(file, bundle);
    return bundle;
  };
  generateVault('vault', 100);
  writeFileSync('vault/Unusual.md', UNUSUAL_NOTE);
  writeFileSync('job.json', JSON.stringify(JOB));
  // Every run adds its listeners anew.
  for (const emitter of [process, process.stdout]) emitter.setMaxListeners(0);

  for (const call of CALLS) {
    process.argv = [process.execPath, main, '--vault', 'vault', '--agent', 'hermes', ...call];
    // Node says `beforeExit` again only after its event loop has had work.
    setImmediate(run, main, compileOnce);
    await once(process, 'beforeExit');
    // A broken command is for the tests to find, and they need a build.
    if (process.exitCode)
      process.stderr.write(`Warm-up: ${call.join(' ')} ended with ${process.exitCode}.\n`);
    process.exitCode = 0;
  }

  // Undoes `tuneEngineForOnePass`, because V8 rejects a cache that was made under other flags.
  setFlagsFromString('--turbo-inlining');
  for (const [file, bundle] of bundles) {
    const partial = `${file}.${process.pid}.tmp`;
    writeFileSync(partial, cacheOf(bundle));
    renameSync(partial, cacheFileOf(file));
  }
}

warmUp(process.argv[2] ?? '').catch((error: unknown) => {
  process.stderr.write(`${causeOf(error)}\n`);
  process.exitCode = 1;
});
