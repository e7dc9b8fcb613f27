import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { makeDemo } from '../scripts/demo/make-demo';
import { signoffIn } from './support/signoff';
import { makeVault, scratchFolder, vaultAt } from './support/vault';

it('the demo is a lived-in week, and can be made again', async () => {
  const root = scratchFolder();
  await makeDemo(root);
  await makeDemo(root);
  const { needsPerson, jobs, handoffs, schedules, findings } = (await signoffIn(root)('status --json')).json;
  expect(needsPerson).toHaveLength(4);
  expect(jobs).toEqual({ waiting_approval: 1, queued: 1, running: 1, failed: 1, done: 2 });
  expect(handoffs).toEqual({ submitted: 1, deferred: 1, folded: 1 });
  expect(schedules).toEqual({ ok: 1, quiet: 1, unverified: 1 });
  const { domains } = (await signoffIn(root)('gate --json')).json;
  expect(domains.map(({ status }) => status)).toEqual(['WARN_HIGH', 'WARN', 'OK', 'OK']);
  expect(findings).toEqual({ 'broken-link': 1, stale: 1, orphan: 1, 'index-only': 1 });
});

it('the demo replaces no other folder', async () => {
  const vault = makeVault({ 'Mine.md': 'kept' });
  await expect(makeDemo(vault.root)).rejects.toThrow('holds other files');
  expect(vault.snapshot()).toEqual({ 'Mine.md': 'kept' });
});

it('the demo ends on an agent’s change set, its diff and a command that takes it back', async () => {
  const [root, home] = [scratchFolder(), scratchFolder()];
  const output = execFileSync(process.execPath, ['--import', 'tsx', 'scripts/demo/main.ts', root], {
    encoding: 'utf8',
    env: { HOME: home, USERPROFILE: home },
  });
  expect(output).toMatch(/while claude was at work[^]*Broke 1 link[^]*^\+- \[x\] Feed address$/m);
  expect(readdirSync(home)).toEqual([]);

  const [, undo] = /^Take it back: node dist\/signoff\.js (undo \w+) --vault .+\n$/m.exec(output);
  expect((await signoffIn(root)(undo, { terminal: true, input: 'y\n' })).code).toBe(0);
  const vault = vaultAt(root);
  expect(vault.read('03 Research/Static site generators.md')).toContain('Compared three');
  expect(vault.read('02 Work/Launch checklist.md')).toContain('[ ] Feed address');
});
