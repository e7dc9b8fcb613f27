import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { wrapWatchingGit } from '../../pkg/cli/commands/idle-commit';
import { scratchFolder } from '../support/vault';

/** A clean repository whose remote is up to date. Git's messages go to a file of their own, where the wrapper does not see them. */
function repository() {
  const home = scratchFolder();
  const env = { HOME: home, PATH: process.env.PATH, VAULT: join(home, 'my vault') };
  mkdirSync(env.VAULT);
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = a\nemail = a@example.org\n');
  const setUp = `git init --bare ../remote && git init && git remote add origin ../remote &&
    git commit --allow-empty -m first && git push -u origin HEAD`;
  execFileSync('sh', ['-c', setUp], { cwd: env.VAULT, env, stdio: 'ignore' });
  return (text) => {
    const script = join(home, 'backup.sh');
    writeFileSync(script, `exec >/dev/null 2>&1\ncd "$VAULT"\n${text}`);
    return wrapWatchingGit(['bash', script], env);
  };
}

describe.skipIf(process.platform === 'win32')('a backup that exits with 1', () => {
  it.each([
    '# Backs up\ngit add .\ngit commit -qm auto\n# Done\n',
    'git add . && git commit -qm "auto; daily" && git push',
    'set -eu\ngit -C "$VAULT" add .\ngit -C "$VAULT" commit -qm auto\ngit push\n',
    'set -e\nNOW=$(date +%F)\ngit pull --rebase\ngit add -A\ngit commit -m "$NOW"\necho done\n',
    'git add -A\ngit commit -m auto || exit 1\ngit push\n',
    'git add -A && \\\n  git commit -m auto &&\n  git push\n',
    "set -e\ngit add -A # don't forget\ngit commit -m 'auto'\ngit push\n",
  ])('had nothing to commit in %j', async (text) => {
    expect(await repository()(text)).toMatchObject({ code: 1, isIdle: true });
  });

  it.each([
    ['its push', 'echo a >a.md; git add . && git commit -qm auto && git push origin absent'],
    ['its change of folder', 'cd absent || exit 1\ngit add .\ngit commit -qm auto\n'],
    ['a check before the commit', 'set -e\ngit add .\nfalse\ngit commit -qm auto\n'],
    ['its pull', 'git pull absent\ngit add .\ngit commit -qm auto\n'],
    ['a step after the commit', 'git add .\ngit commit -qm auto\nfalse\n'],
    ['a step after a chain', 'set -e\ngit commit -qm auto && git push\nfalse\n'],
    ['a step after an excused commit', 'set -e\ngit commit -qm auto || true\nfalse\n'],
    ['a step after a tested commit', 'set -e\nif git commit -qm auto; then git push; fi\nfalse\n'],
    ['a commit of changes', 'echo a >a.md; git add . && git commit -qm ""'],
  ])('failed if %s did', async (_, text) => {
    expect(await repository()(text)).toMatchObject({ code: 1, isIdle: false });
  });

  it('failed as long as an earlier commit is not pushed', async () => {
    const run = repository();
    await run('git commit --allow-empty -m unpushed');
    expect(await run('git commit -qm auto && git push')).toMatchObject({ code: 1, isIdle: false });
    expect(await run('git commit -qm auto')).toMatchObject({ code: 1, isIdle: true });
  });
});
