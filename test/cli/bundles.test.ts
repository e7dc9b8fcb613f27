import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { SCRIPT, signoffIn } from '../support/signoff';
import { makeVault, scratchFolder, vaultAt } from '../support/vault';

const REPORT_BUNDLES = `process.on('exit', () => {
  const loaded = Object.keys(require.cache).flatMap((file) => /lib.([\\w-]+)\\.js$/.exec(file)?.[1] ?? []);
  process.stderr.write('\\n' + loaded);
});`;

function runBuilt(args, { input = '', script = SCRIPT, home = scratchFolder() } = {}) {
  const preload = join(home, 'report-bundles.cjs');
  writeFileSync(preload, REPORT_BUNDLES);
  const options = { input, encoding: 'utf8', env: { HOME: home, USERPROFILE: home } };
  const { stdout, stderr } = spawnSync(process.execPath, ['--require', preload, script, ...args], options);
  return { stdout, bundles: stderr.split('\n').at(-1) };
}

describe('the built command', () => {
  it.each(['route', 'write', 'archive', 'log', 'job'])('has all of %s in the short bundle', async (name) => {
    const { stdout } = await signoffIn(scratchFolder())([name, '--help']);
    expect(stdout).toContain(`Usage: signoff ${name}`);
    const args = ['--vault', 'status', '--agent=codex', name, '--help'];
    expect(runBuilt(args)).toEqual({ stdout, bundles: 'short' });
  });

  it.each([['search', 'moss'], ['read', 'a'], ['ls']])('runs %s from the find bundle alone', (...args) => {
    const { root } = makeVault({ 'a.md': 'moss in a.md' });
    expect(runBuilt(['--vault', root, ...args])).toEqual({
      stdout: expect.stringContaining('a.md'),
      bundles: 'find',
    });
  });

  it('loads the core for a hook only when the event concerns the vault', () => {
    const { root } = makeVault({});
    const bundlesFor = (event, file_path, args = ['hook', 'claude', '--vault', root]) => {
      const tool = { tool_name: 'Write', tool_input: { file_path, content: '' } };
      return runBuilt(args, { input: JSON.stringify({ hook_event_name: event, cwd: root, ...tool }) })
        .bundles;
    };
    expect(bundlesFor('PreToolUse', '../code.ts')).toBe('hook');
    expect(bundlesFor('PreToolUse', 'Note.md')).toBe('hook,hook-tool');
    expect(bundlesFor('SessionStart')).toBe('hook,hook-session');
    expect(bundlesFor('PreToolUse', 'Note.md', ['--vault', root, 'hook', 'claude'])).toBe(
      'main,hook,hook-tool',
    );
  });

  it('loads the core for a snapshot only when the vault or its history has changed', async () => {
    const [vault, home] = [vaultAt(scratchFolder()), scratchFolder()];
    vault.write('Note.md', 'One');
    const snapshot = async () => {
      // A file's times count only once it is 50 ms old.
      await setTimeout(60);
      const { stdout, bundles } = runBuilt(['snapshot', '--json', '--vault', vault.root], { home });
      return { ...JSON.parse(stdout), bundles };
    };
    const quiet = { files: 1, set: null, unreadable: [] };
    expect(await snapshot()).toEqual({ ...quiet, bundles: 'snapshot,history' });
    expect(await snapshot()).toEqual({ ...quiet, bundles: 'snapshot' });
    vault.write('Note.md', 'Two');
    expect(await snapshot()).toMatchObject({ set: expect.any(String), bundles: 'snapshot,history' });
    expect(await snapshot()).toEqual({ ...quiet, bundles: 'snapshot' });

    const history = join(vault.root, '.signoff/history');
    const pack = readdirSync(history, { recursive: true }).find((name) => name.endsWith('.zip.gz'));
    rmSync(join(history, pack));
    expect((await snapshot()).unreadable).toHaveLength(1);
    expect(runBuilt(['snapshot', '--help'])).toMatchObject({ bundles: 'snapshot,main' });
  });

  it.skipIf(process.platform === 'win32')('finds its bundles through a link, as npm installs it', () => {
    const script = join(scratchFolder(), 'signoff');
    symlinkSync(SCRIPT, script);
    expect(runBuilt(['--help'], { script })).toEqual({
      stdout: expect.stringContaining('Usage: signoff'),
      bundles: 'main',
    });
  });
});
