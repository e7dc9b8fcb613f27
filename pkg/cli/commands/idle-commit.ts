import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { orNothing } from '../../node/file-errors';

/** Git's last line, in the languages that it has for our users. */
const NOTHING_TO_COMMIT =
  /(?:^|\n)(?:nothing to commit|无文件要提交|沒有要提交的檔案|không có gì để (?:chuyển giao|commit))[^\n]*$/;
/** Nothing before the commit can fail as it does, and nothing after it runs unless it succeeds. */
const STOPS_AT_COMMIT = /^(?:(?:cd|git add) [^;&|\n]*(?:&&|[;\n])\s*)*git commit\b(?:[^;&|\n]|&&|>&)*$/;
const LONGEST_SCRIPT = 10_000;

/**
 * Whether a command failed only because Git had nothing to commit, for which it exits with 1. Where the output is not
 * known, the command's own words and a clean vault must show it.
 */
export function hadNothingToCommit(
  [file = '', ...args]: readonly string[],
  { code, output }: { code: number; output: string },
  vault: string,
  env: NodeJS.ProcessEnv,
): boolean {
  if (code !== 1) return false;
  if (output) return NOTHING_TO_COMMIT.test(output);
  if (!STOPS_AT_COMMIT.test(plainCommands(commandsOf(file, args)))) return false;
  const status = spawnSync('git', ['--no-optional-locks', 'status', '--porcelain'], { cwd: vault, env });
  return status.status === 0 && status.stdout.length === 0;
}

/** What a shell is given, what a script holds, or else the command's own words. */
function commandsOf(file: string, args: readonly string[]): string {
  const isShell = /^(?:ba|da|z)?sh$/.test(basename(file));
  if (isShell && /^-\w*c$/.test(args[0] ?? '')) return args[1] ?? '';
  if (basename(file) === 'git') return ['git', ...args].join(' ');
  const script = isShell ? (args[0] ?? '') : file;
  const { size } = orNothing(() => statSync(script)) ?? {};
  return (size && size < LONGEST_SCRIPT && orNothing(() => readFileSync(script, 'utf8'))) || '';
}

/** Leaves out comments, settings, variables, messages and Git's folder. After `set -e`, a line runs only if the one before it succeeds. */
function plainCommands(text: string): string {
  const lines = text.split('\n').map((line) =>
    line
      .trim()
      .replace(/ *\|\| *exit(?: \d+)?$/, '')
      .replace(/\bgit -C (?:"[^"]*"|\S+)/g, 'git'),
  );
  const stopsAtError = lines.some((line) => /^set -\w*e/.test(line));
  return lines
    .filter(
      (line) =>
        !/^(?:$|#|set |(?:echo|printf) [^;&|]*$|(?:export )?\w+=(?:"[^"]*"|'[^']*'|\$\([^)]*\)|[^\s;&|])*$)/.test(
          line,
        ),
    )
    .join(stopsAtError ? ' && ' : '\n');
}
