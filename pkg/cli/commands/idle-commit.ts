import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { membersOf, readJson } from '../../../src/core/base/json';
import { orNothing } from '../../node/file-errors';
import { wrapCommand } from './child-process';

/** Git's last line, in the languages that it has for our users. */
const NOTHING_TO_COMMIT =
  /(?:^|\n)(?:nothing to commit|无文件要提交|沒有要提交的檔案|không có gì để (?:chuyển giao|commit))[^\n]*$/;
const COMMIT = /\bgit (?:-[Cc] \S+ )*commit\b/;
const LONGEST_SCRIPT = 10_000;

/**
 * Runs a command, and tells whether it failed only because Git had nothing to commit, for which Git exits with 1. The
 * output or the script must show that it ended there, and Git's own trace must agree.
 */
export async function wrapWatchingGit(words: readonly string[], env: NodeJS.ProcessEnv) {
  const script = plainScript(commandsOf(words));
  const folder = COMMIT.test(script) ? orNothing(() => mkdtempSync(join(tmpdir(), 'signoff-'))) : undefined;
  const trace = folder && join(folder, 'trace');
  const ending = await wrapCommand(words, trace ? { ...env, GIT_TRACE2_EVENT: trace } : env);
  const events = trace && ending.code === 1 ? orNothing(() => readFileSync(trace, 'utf8')) : undefined;
  if (folder) rmSync(folder, { recursive: true, force: true });
  const endedThere = ending.output
    ? NOTHING_TO_COMMIT.test(ending.output)
    : !!events && endsAtFailedCommit(script);
  const isIdle =
    ending.code === 1 && endedThere && (!events || showsEmptyCommit(events, /\bpush\b/.test(script), env));
  return { ...ending, isIdle };
}

/** What a shell is given, what a script holds, or else the command's own words. */
function commandsOf([file = '', ...args]: readonly string[]): string {
  const isShell = /^(?:ba|da|z)?sh$/.test(basename(file));
  if (isShell && /^-\w*c$/.test(args[0] ?? '')) return args[1] ?? '';
  if (basename(file) === 'git') return ['git', ...args.map((arg) => arg.replace(/[^\w-]/g, '_'))].join(' ');
  const script = isShell ? (args[0] ?? '') : file;
  const { size } = orNothing(() => statSync(script)) ?? {};
  return (size && size < LONGEST_SCRIPT && orNothing(() => readFileSync(script, 'utf8'))) || '';
}

/** Leaves out comments, makes one word of what is quoted, and one line of a command that goes on in the next. */
function plainScript(script: string): string {
  return script
    .replace(/^#!.* (-\w+)\n/, 'set $1\n')
    .replace(/(?:^|\s)#.*|"[^"]*"|'[^']*'/g, (part) => (/^\s*#/.test(part) ? part.replace(/#.*/, '') : '_'))
    .replace(/\\\n/g, ' ')
    .replace(/&&\s+/g, '&& ');
}

/** Whether nothing runs after a commit that fails. Otherwise the exit code may be a later program's, which Git does not trace. */
function endsAtFailedCommit(script: string): boolean {
  const lines = script.split(/[;\n]/).filter((line) => line.trim() !== '');
  const at = lines.findIndex((line) => COMMIT.test(line));
  const rest = lines[at]?.split(COMMIT)[1];
  if (rest === undefined || /^\s*(?:if|while|until|!) /.test(lines[at] ?? '')) return false;
  if (rest.includes('|')) return /^[^|]*\|\| *exit\b[^|&]*$/.test(rest);
  // `set -e` lets a script go on after a failure on the left of `&&`.
  const stopsAtError = lines.slice(0, at).some((line) => /^\s*set -\w*e/.test(line)) && !rest.includes('&&');
  return stopsAtError || at === lines.length - 1;
}

/** Whether the only call of Git that failed was a commit, in a repository with nothing to commit or left to push. */
function showsEmptyCommit(events: string, pushes: boolean, env: NodeJS.ProcessEnv): boolean {
  const calls = new Map<string, { name?: unknown; code?: unknown; worktree?: unknown }>();
  for (const line of events.split('\n')) {
    const { sid, event, ...fields } = membersOf(readJson(line).value);
    // A call that Git itself makes has its parent's id before a slash.
    if (typeof sid === 'string' && !sid.includes('/') && /^(?:cmd_name|def_repo|exit)$/.test(String(event)))
      calls.set(sid, { ...fields, ...calls.get(sid) });
  }
  const [failed, ...others] = [...calls.values()].filter(({ code }) => code !== 0);
  if (failed?.name !== 'commit' || typeof failed.worktree !== 'string' || others.length > 0) return false;
  const status = spawnSync('git', ['--no-optional-locks', 'status', '--porcelain=2', '--branch'], {
    cwd: failed.worktree,
    env,
  });
  const hasChanges = /^[^#]/m.test(String(status.stdout));
  const isAhead = /^# branch\.ab \+[1-9]/m.test(String(status.stdout));
  return status.status === 0 && !hasChanges && !(pushes && isAhead);
}
