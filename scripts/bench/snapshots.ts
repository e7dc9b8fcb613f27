import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { scan } from '../../pkg/node/scan';
import { isTextFile } from '../../src/core/base/paths';
import { HIDDEN_FOLDER } from '../../src/core/vault/ports';
import {
  cleanEnvironment,
  markdownTable,
  measure,
  signoff,
  SIGNOFF,
  timeBeside,
  type Trial,
} from './compare';
import { playMonth } from './history/play-month';
import { furnish } from './hook-events';

const LIST_AND_STAT = join(__dirname, 'list-and-stat.cjs');
/** A first snapshot of 50,000 notes takes seconds, and so does Git. */
const MOST_FIRST_ROUNDS = 5;
/** Until a file is this old, its times cannot show that it has not changed again. */
const SETTLE_MS = 60;

/** A Markdown table of what snapshots, and the hooks around a shell command, cost on a copy of the vault. */
export async function benchSnapshots(original: string, rounds: number, home: string): Promise<string> {
  const vault = mkdtempSync(join(home, 'snapshots-'));
  cpSync(original, vault, { recursive: true, dereference: true, preserveTimestamps: true });
  furnish(vault);
  const forget = () => rmSync(join(vault, HIDDEN_FOLDER), { recursive: true, force: true });
  const rowsOf = (baseline: Trial, trials: readonly Trial[], count = rounds) =>
    timeBeside(baseline, trials, count, home).map(({ name, ms, ratio }) => [
      name,
      `${ms.toFixed(0)} ms`,
      `${ratio.toFixed(2)} times ${baseline.name}`,
    ]);
  const listing = { name: 'list and stat', args: [LIST_AND_STAT, vault] };
  const first = { name: 'First snapshot', args: signoff(vault, 'snapshot'), prepare: forget };

  const rows = rowsOf(gitAdd(vault, home), [first], Math.min(rounds, MOST_FIRST_ROUNDS));
  forget();
  rows.push(['Its peak memory', `${measure(first.args, home).megabytes.toFixed(0)} MB`, '']);
  rows.push(sizeRow('Its size', vault), ...rowsOf(listing, everyday(vault, '')));
  forget();
  await playMonth(vault, cleanEnvironment(home));
  rows.push(sizeRow('After a month: size', vault), ...rowsOf(listing, everyday(vault, 'After a month: ')));
  rmSync(vault, { recursive: true });
  return markdownTable(['Work', 'Median', 'Ratio'], rows);
}

function gitAdd(vault: string, home: string): Trial {
  const shadow = join(home, 'shadow.git');
  return {
    name: '`git add -A`',
    program: 'git',
    args: ['--git-dir', shadow, '--work-tree', vault, 'add', '-A', '--', ':/', `:/!${HIDDEN_FOLDER}`],
    prepare: () => {
      rmSync(shadow, { recursive: true, force: true });
      execFileSync('git', ['init', '--quiet', '--bare', shadow], { env: cleanEnvironment(home) });
    },
  };
}

function everyday(vault: string, prefix: string): Trial[] {
  const notes = [...scan(vault).files.keys()].filter((path) => /\/.*\.md$/.test(path)).slice(0, 3);
  const settle = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SETTLE_MS);
  const edit = () => {
    for (const path of notes) appendFileSync(join(vault, path), '\nOne more line.\n');
    settle();
  };
  const shell = (name: string, event: string, cwd = vault): Trial => ({
    name,
    args: [SIGNOFF, 'hook', 'claude', '--vault', vault],
    payload: () => ({
      hook_event_name: event,
      session_id: cwd,
      cwd,
      tool_name: 'Bash',
      tool_input: { command: 'make' },
    }),
  });
  return [
    { name: 'snapshot, 3 notes changed', args: signoff(vault, 'snapshot'), prepare: edit },
    { name: 'snapshot, nothing changed', args: signoff(vault, 'snapshot') },
    { name: '`changes`', args: signoff(vault, 'changes') },
    shell('hook before a shell command', 'PreToolUse'),
    shell('hook after one that changed nothing', 'PostToolUse'),
    shell('hook before the next', 'PreToolUse'),
    { ...shell('hook after one that changed 3 notes', 'PostToolUse'), prepare: edit },
    shell('hook of a conversation elsewhere', 'PreToolUse', join(vault, '../elsewhere')),
  ].map((trial) => ({ ...trial, name: prefix + trial.name }));
}

function sizeRow(name: string, vault: string): string[] {
  const sum = (sizes: readonly number[]) => sizes.reduce((total, size) => total + size, 0);
  const kept = readdirSync(join(vault, HIDDEN_FOLDER), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => statSync(join(entry.parentPath, entry.name)).size);
  const text = [...scan(vault).files].flatMap(([path, { size }]) => (isTextFile(path) ? size : []));
  return [
    name,
    `${(sum(kept) / 2 ** 20).toFixed(1)} MB in ${kept.length} files`,
    `${((100 * sum(kept)) / sum(text)).toFixed(0)}% of the text`,
  ];
}
