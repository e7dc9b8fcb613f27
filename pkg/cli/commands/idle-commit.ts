import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';

/** Git's last line, in the languages that it has for our users. */
const NOTHING_TO_COMMIT =
  /(?:^|\n)(?:nothing to commit|无文件要提交|沒有要提交的檔案|không có gì để (?:chuyển giao|commit))[^\n]*$/;
/** Nothing before the commit can fail as it does, and nothing after it runs unless it succeeds. */
const STOPS_AT_COMMIT = /^(?:(?:cd|git add) [^;&|\n]*&& *)*git commit\b(?:[^;&|\n]|&&|>&)*$/;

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
  const isShell = /^(?:ba|da|z)?sh$/.test(basename(file)) && /^-\w*c$/.test(args[0] ?? '');
  if (!STOPS_AT_COMMIT.test(isShell ? (args[1] ?? '').trim() : [basename(file), ...args].join(' ')))
    return false;
  const status = spawnSync('git', ['--no-optional-locks', 'status', '--porcelain'], { cwd: vault, env });
  return status.status === 0 && status.stdout.length === 0;
}
