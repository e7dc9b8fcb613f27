import { expect, it } from 'vitest';
import { makeDemo } from '../scripts/demo/make-demo';
import { signoffIn } from './support/signoff';
import { makeVault, scratchFolder } from './support/vault';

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
