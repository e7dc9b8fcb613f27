import { expect, it } from 'vitest';
import { connect } from '../support/mcp';
import { decideOn, plannedJob } from '../support/records';
import { signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';

it('a claim gives the person’s comment, in the command and over MCP, also for a job too long for a reply', async () => {
  const vault = makeVault({ '.obsidian/': '' });
  const long = Array.from({ length: 40 }, (_, at) => `${at} ${'step '.repeat(90)}`);
  for (const contract of [{ jobId: 'a' }, { jobId: 'b', plan: long }])
    await decideOn(vault, (await plannedJob(vault, contract)).id, 'approve', { reason: 'Only to staging' });
  const { stdout } = await signoffIn(vault.root)('job claim a --agent codex');
  expect(stdout.split('\n')[1]).toBe('The person said on approving it: Only to staging');
  expect(await (await connect(vault.root)).call('job', { action: 'claim', id: 'b' })).toMatchObject({
    approvalComment: 'Only to staging',
    more: expect.stringContaining('too long'),
  });
});
