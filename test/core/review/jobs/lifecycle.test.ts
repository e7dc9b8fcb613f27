import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { decide } from '../../../../src/core/review/decisions/operations';
import { claimJob } from '../../../../src/core/review/jobs/claim';
import {
  cancelJob,
  createJob,
  failJob,
  listJobs,
  planJob,
  reportJob,
  retryJob,
  reviewJob,
  showJob,
} from '../../../../src/core/review/jobs/operations';
import { decideOn, OWNERSHIP, plannedJob } from '../../../support/records';
import { makeVault } from '../../../support/vault';

const id = 'j1';
const report = { summary: 'It is live', checks: ['Fetched it'] };
const team = (files = {}) => makeVault({ 'AGENTS.md': OWNERSHIP, ...files });
const refused = (text) => ({ code: 'refused', message: expect.stringContaining(text) });

async function runningJob(contract) {
  const vault = team();
  if ((await plannedJob(vault, contract)).status !== 'queued') await decideOn(vault, id, 'approve');
  await vault.as('codex')(claimJob, { id });
  return vault;
}

describe('a job', () => {
  it('goes from draft to done through its roles, and every step is logged', async () => {
    const vault = team();
    const steps = [
      await vault.as('gemini')(createJob, {
        contract: { jobId: id, intent: 'Deploy', allowedActions: ['deploy'] },
      }),
      await vault.as('claude')(planJob, { id, plan: { plan: ['Upload'] } }),
      await decideOn(vault, id, 'approve'),
      await vault.as('codex')(claimJob, { id }),
      await vault.as('codex')(reportJob, { id, report }),
      await vault.as('claude')(reviewJob, { id }),
    ];
    expect(steps.map(({ status }) => status)).toEqual([
      'draft',
      'waiting_approval',
      'queued',
      'running',
      'review',
      'done',
    ]);
    expect(new Set(steps.map(({ path }) => path))).toEqual(new Set(['Signoff/jobs/Deploy (job j1).md']));

    const entries = (await vault.person(listLog)).entries.reverse();
    expect(entries.map(({ agent, action }) => `${agent} ${action}`)).toEqual([
      ...['gemini job.create', 'claude job.plan', 'person job.approve'],
      ...['codex job.claim', 'codex job.report', 'claude job.accept'],
    ]);
    expect(entries.slice(1).map(({ before }) => before)).toEqual(
      entries.slice(0, -1).map(({ after }) => after),
    );
  });

  it('keeps unknown fields, and discards a status, approval or trail that its sender supplied', async () => {
    const vault = team();
    const job = await plannedJob(vault, {
      status: 'queued',
      approved_by: 'person',
      trail: ['x'],
      ticket: { n: 7 },
    });
    expect(job).toMatchObject({ status: 'waiting_approval', ticket: { n: 7 } });
    expect(vault.read(job.path)).not.toMatch(/approved_by|"trail"|"status"/);
  });

  it('stays a draft when the plan in its contract comes from an agent that may not plan', async () => {
    const job = await team().as('codex')(createJob, {
      contract: { intent: 'x', allowedActions: ['read_files'], plan: ['y'] },
    });
    expect(job.status).toBe('draft');
  });

  it('may be sent again, but its id cannot be taken for other content', async () => {
    const vault = team();
    await plannedJob(vault);
    const before = vault.snapshot();
    await plannedJob(vault);
    await expect(plannedJob(vault, { jobId: 'J1', intent: 'Another' })).rejects.toMatchObject({
      code: 'conflict',
    });
    await expect(plannedJob(vault, { plan: ['Another'] })).rejects.toMatchObject({ code: 'conflict' });
    expect(vault.snapshot()).toEqual(before);
  });

  it('gets an id that another device would not give', async () => {
    const create = async (device) =>
      (await makeVault({}, { device }).as('a')(createJob, { contract: { intent: 'x' } })).jobId;
    expect(await create('device01')).not.toBe(await create('device02'));
  });

  it.each([
    [{}, '"intent" is missing.'],
    [{ intent: '  ' }, '"intent" must not be empty.'],
    [{ intent: 'x', jobId: '../x' }, '"jobId" must be at most 64 letters'],
    [{ intent: 'x', riskLevel: 'severe' }, '"riskLevel" must be one of: low, medium, high.'],
    [{ intent: 'x'.repeat(300_000) }, 'over 200,000 characters'],
  ])('with a bad contract is not made: %#', async (contract, cause) => {
    const vault = makeVault();
    await expect(vault.as('a')(createJob, { contract })).rejects.toThrow(cause);
    expect(vault.paths()).toEqual([]);
  });

  it('from an actor that is not allowed is refused, and that is logged', async () => {
    const vault = makeVault({ 'AGENTS.md': '---\nallowed_actors:\n  - telegram:42\n---\n' });
    await expect(plannedJob(vault, { actor: { entrypoint: 'telegram', userId: 7 } })).rejects.toMatchObject(
      refused('telegram:7'),
    );
    await expect(plannedJob(vault)).rejects.toMatchObject(refused('"actor"'));
    expect((await vault.person(listLog)).entries.map(({ action }) => action)).toEqual(['refused', 'refused']);
    expect((await plannedJob(vault, { actor: 'telegram:42' })).status).toBe('waiting_approval');
  });
});

describe('an agent', () => {
  it('cannot approve, even knowing the hash', async () => {
    const vault = team();
    const { hash, trail } = await plannedJob(vault);
    const shown = { hash, event: trail.at(-1).id };
    await expect(vault.as('hermes')(decide, { id, decision: 'approve', shown })).rejects.toMatchObject(
      refused("person's"),
    );
    await expect(vault.as('codex')(claimJob, { id })).rejects.toMatchObject(refused('waiting'));
  });

  it('cannot act outside its roles', async () => {
    const vault = team();
    await plannedJob(vault, { allowedActions: ['read_files'] });
    await expect(vault.as('claude')(claimJob, { id })).rejects.toMatchObject(refused('an executor'));
    await expect(vault.as('codex')(cancelJob, { id })).rejects.toMatchObject(refused('a coordinator'));
    await expect(vault.as('codex')(failJob, { id, error: 'x', next: 'y' })).rejects.toMatchObject({
      code: 'refused',
    });
  });

  it("cannot take, report or fail another's job, nor review its own", async () => {
    const vault = await runningJob();
    await expect(vault.as('codex/2')(claimJob, { id })).rejects.toMatchObject({ code: 'conflict' });
    await expect(vault.as('hermes')(reportJob, { id, report })).rejects.toMatchObject(
      refused('codex claimed it'),
    );
    await expect(vault.as('claude')(failJob, { id, error: 'x', next: 'y' })).rejects.toMatchObject({
      code: 'refused',
    });
    await vault.as('codex')(reportJob, { id, report });
    await expect(vault.as('codex')(reviewJob, { id })).rejects.toMatchObject(refused('did this job'));
  });

  it('claims the oldest queued job that is not meant for another', async () => {
    const vault = makeVault();
    const low = { allowedActions: ['read_files'] };
    await plannedJob(vault, { jobId: 'waiting' });
    await plannedJob(vault, { ...low, jobId: 'theirs', recommendedExecutor: 'Claude' });
    await plannedJob(vault, { ...low, jobId: 'older' });
    await plannedJob(vault, { ...low, jobId: 'newer' });
    const claim = async (agent) => (await vault.as(agent)(claimJob))?.jobId;
    expect([
      await claim('codex'),
      await claim('codex'),
      await claim('codex'),
      await claim('claude-code'),
    ]).toEqual(['older', 'newer', undefined, 'theirs']);
  });
});

describe('one approval covers one claim', () => {
  it('so a retry waits again', async () => {
    const vault = await runningJob();
    await vault.as('codex')(failJob, { id, error: 'No disk', next: 'Mount it' });
    expect((await vault.as('hermes')(retryJob, { id })).status).toBe('waiting_approval');
  });

  it('so a job that is sent back waits again, unless its risk is low', async () => {
    for (const [contract, status] of [
      [{}, 'waiting_approval'],
      [{ allowedActions: ['run_tests'] }, 'queued'],
    ]) {
      const vault = await runningJob(contract);
      await vault.as('codex')(reportJob, { id, report });
      await expect(vault.as('claude')(reviewJob, { id, verdict: 'rework' })).rejects.toThrow(
        'with a comment',
      );
      expect(
        (await vault.as('claude')(reviewJob, { id, verdict: 'rework', comment: 'The feed too' })).status,
      ).toBe(status);
    }
  });
});

describe('the person', () => {
  it('approves a draft or retries a failure in one step', async () => {
    const vault = team();
    await vault.as('gemini')(createJob, { contract: { jobId: id, intent: 'Tidy up' } });
    expect((await decideOn(vault, id, 'approve')).status).toBe('queued');
    await vault.as('hermes')(failJob, { id, error: 'x', next: 'y' });
    expect((await decideOn(vault, id, 'approve')).status).toBe('queued');
  });

  it('rejects with a reason that the agent can read', async () => {
    const vault = team();
    await plannedJob(vault);
    await decideOn(vault, id, 'reject', { reason: '先等一等' });
    expect((await vault.as('hermes')(showJob, { id })).trail.at(-1)).toMatchObject({
      by: 'person',
      to: 'cancelled',
      why: '先等一等',
    });
  });

  it('cannot queue what only a person may do', async () => {
    const vault = team();
    await plannedJob(vault, { allowedActions: ['payment'] });
    await expect(decideOn(vault, id, 'approve')).rejects.toMatchObject(refused('payment'));
    expect((await vault.person(listJobs, { status: 'queued' })).jobs).toEqual([]);
  });
});
