import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { setLines, type ListedSet } from '../../pkg/cli/commands/set-lines';
import { printable } from '../../pkg/cli/program/output';
import { causeOf } from '../../src/core/base/errors';
import { makeDemo, REPOSITORY } from './make-demo';
import { tidyUp, type Signoff } from './tidy-up';

const SCRIPT = join(REPOSITORY, 'dist/signoff.js');

/** `state` stands in for the user's own folder, in which the demo leaves nothing. */
async function show(root: string, state: string): Promise<void> {
  const env = { ...process.env, XDG_STATE_HOME: state, SIGNOFF_VAULT: root };
  const signoff: Signoff = (args, input) =>
    execFileSync(process.execPath, [SCRIPT, ...args], { env, input, encoding: 'utf8' });
  // It writes to the terminal itself, and so in colour.
  const print = (...args: string[]) =>
    execFileSync(process.execPath, [SCRIPT, ...args], { env, stdio: 'inherit' });

  await makeDemo(root);
  tidyUp(root, signoff);
  const [set] = (JSON.parse(signoff(['changes', '--json'])) as { sets: ListedSet[] }).sets;
  if (!set) throw new Error('The agent’s changes were not recorded.');

  print('status');
  process.stdout.write(`
The demo vault is ${root}
Running the demo again replaces it.

In Obsidian 1.13 or later: Manage vaults, Open folder as vault, choose that folder and trust it.
Then click the stamp in the ribbon.
Without Obsidian, in a stand-in: npm run preview -- --vault ${typed(root)}

An agent has just tidied the vault with its shell. This is the newest change set:

${printable(setLines(set))}
`);
  print('diff', set.id);
  process.stdout.write(`\nTake it back: node ${typed(SCRIPT)} undo ${set.id} --vault ${typed(root)}\n`);
}

/** A path as it is typed in the current folder, in any shell. */
function typed(path: string): string {
  const fromHere = relative('.', path);
  const spelled = (fromHere.startsWith('..') ? path : fromHere).replaceAll('\\', '/');
  return /^[\w./-]+$/.test(spelled) ? spelled : `"${spelled}"`;
}

const state = mkdtempSync(join(tmpdir(), 'signoff-demo-'));
show(resolve(process.argv[2] ?? 'demo-vault'), state)
  .catch((error: unknown) => {
    process.stderr.write(`${causeOf(error)}\n`);
    process.exitCode = 1;
  })
  .finally(() => rmSync(state, { recursive: true, force: true }));
