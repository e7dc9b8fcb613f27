import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { openReview } from '../../../../src/core/app/views/operations';
import { showStatus } from '../../../../src/core/app/views/status';
import { decide } from '../../../../src/core/review/decisions/operations';
import { assignJob, claimJob, renewJob } from '../../../../src/core/review/jobs/claim';
import {
  createJob,
  failJob,
  reportJob,
  retryJob,
  reviewJob,
  showJob,
} from '../../../../src/core/review/jobs/operations';
import { decideOn, OWNERSHIP, plannedJob, runningJob } from '../../../support/records';
import { makeVault } from '../../../support/vault';

const id = 'j1';
const LOW = { allowedActions: ['read_files'] };
const LATER = '2026-12-25T11:01:00Z';
const TEAM = `${OWNERSHIP}| hermes/work | executor | \`work\` | |\n`;
const needing = async (vault) => (await vault.person(showStatus)).needsPerson.map((row) => row.id);

describe('a lease', () => {
  it('lasts an hour, or as long as the policy or the claim says', async () => {
    const minutesOf = async (policy, minutes) => {
      const vault = makeVault({ 'routes.json': { policy } });
      await plannedJob(vault, LOW);
      const { leaseUntil, trail } = await vault.as('codex')(claimJob, { minutes });
      return Math.round((Date.parse(leaseUntil) - Date.parse(trail.at(-1).at)) / 60_000);
    };
    expect([
      await minutesOf({}),
      await minutesOf({ leaseMinutes: 5 }),
      await minutesOf({ leaseMinutes: 5 }, 90),
    ]).toEqual([60, 5, 90]);
  });

  it('that has run out needs the person, and gives the job to nobody else', async () => {
    const vault = makeVault();
    await runningJob(vault, LOW);
    expect(await needing(vault)).toEqual([]);
    vault.setNow(LATER);
    expect([await needing(vault), await vault.person(showJob, { id })]).toMatchObject([
      [id],
      { status: 'running', stuck: true },
    ]);
    expect(await vault.as('claude')(claimJob)).toBeNull();
    await expect(vault.as('claude')(claimJob, { id })).rejects.toMatchObject({ code: 'conflict' });
  });

  it('is renewed by its holder alone, even late', async () => {
    const vault = makeVault();
    await runningJob(vault, LOW);
    vault.setNow(LATER);
    await expect(vault.as('claude')(renewJob, { id })).rejects.toThrow('codex claimed it');
    expect(await vault.as('codex')(renewJob, { id })).toMatchObject({ stuck: false });
    await expect(vault.as('claude')(claimJob, { id })).rejects.toThrow('codex was first');
    expect(await needing(vault)).toEqual([]);
  });

  it('is lost once the person has retried the stuck job', async () => {
    const vault = makeVault();
    await runningJob(vault, { allowedActions: ['deploy'] });
    await expect(decideOn(vault, id, 'approve')).rejects.toMatchObject({ code: 'refused' });
    vault.setNow(LATER);
    expect((await decideOn(vault, id, 'approve')).trail.slice(-4).map(({ action }) => action)).toEqual([
      'fail',
      'retry',
      'hold',
      'approve',
    ]);
    const report = { summary: 'Late', checks: ['Looked'] };
    await expect(vault.as('codex')(reportJob, { id, report })).rejects.toMatchObject({ code: 'refused' });
  });

  it('does not keep the person from cancelling, by being renewed while they look', async () => {
    const vault = makeVault();
    await runningJob(vault, LOW);
    const { shown } = await vault.person(openReview, { id });
    await vault.as('codex')(renewJob, { id });
    expect((await vault.person(decide, { id, decision: 'cancel', shown })).status).toBe('cancelled');
  });
});

describe('a recommendation', () => {
  it.each([
    ['Codex CLI', [true, false]],
    ['codex or hermes/work', [true, true]],
    ['any', [true, true]],
    ['whoever is free', [true, true]],
    ['hermes/work', [false, true]],
  ])('of "%s" suits codex and hermes/work: %j', async (recommendedExecutor, expected) => {
    for (const files of [{}, { 'AGENTS.md': TEAM }]) {
      const claims = async (agent) => {
        const vault = makeVault(files);
        await plannedJob(vault, { ...LOW, recommendedExecutor });
        return (await vault.as(agent)(claimJob)) !== null;
      };
      expect([await claims('codex'), await claims('hermes/work')]).toEqual(expected);
    }
  });
});

describe('a job that the person has edited', () => {
  it('keeps its doubt about the status, whatever an agent does', async () => {
    const vault = makeVault();
    vault.edit((await runningJob(vault)).path, (text) =>
      text.replace('signoff_status: running', 'signoff_status: cancelled'),
    );
    await expect(vault.as('codex')(renewJob, { id })).rejects.toThrow('changed by hand');
    expect((await vault.person(showJob, { id })).changedByHand).toBe(true);
  });

  it('is closed by the person alone once its plan has changed under way', async () => {
    const vault = makeVault();
    vault.edit((await runningJob(vault)).path, (text) => text.replace('"Upload"', '"Erase"'));
    await vault.as('codex')(reportJob, { id, report: { summary: 'Done', checks: ['Looked'] } });
    await expect(vault.as('claude')(reviewJob, { id })).rejects.toThrow('only the person');
    expect((await vault.person(openReview, { id })).row.remark).toContain('edited after it started');
    expect((await decideOn(vault, id, 'approve')).status).toBe('done');
  });
});

describe('an assignment', () => {
  it('binds, comes first, and keeps the approval', async () => {
    const vault = makeVault({ 'AGENTS.md': TEAM });
    await plannedJob(vault, { ...LOW, jobId: 'older' });
    await plannedJob(vault, { recommendedExecutor: 'codex' });
    await decideOn(vault, id, 'approve');
    await expect(vault.as('codex')(assignJob, { id, to: 'codex' })).rejects.toThrow('a coordinator');
    await expect(vault.as('hermes')(assignJob, { id, to: 'claude' })).rejects.toThrow(
      'claude is no executor',
    );
    expect(await vault.as('hermes')(assignJob, { id, to: 'Hermes/Work' })).toMatchObject({
      status: 'queued',
      assignee: 'hermes/work',
    });
    await expect(vault.as('codex')(claimJob, { id })).rejects.toThrow('assigned to hermes/work');
    expect((await vault.as('hermes/work')(claimJob)).id).toBe(id);
  });

  it('takes a job from its executor only when it is stuck, and then through the policy', async () => {
    const vault = makeVault({ 'AGENTS.md': TEAM });
    await runningJob(vault, { allowedActions: ['deploy'] });
    const assign = () => vault.as('hermes')(assignJob, { id, to: 'hermes/work' });
    await expect(assign()).rejects.toThrow('codex is working on j1');
    vault.setNow(LATER);
    expect(await assign()).toMatchObject({ status: 'waiting_approval', assignee: 'hermes/work' });
  });
});

describe('the gate', () => {
  const stale = () =>
    makeVault({
      'CANONICAL_STATE.md': `| Key | Fact | Domain | Owner | Source | Last verified |
|-|-|-|-|-|-|
| port | 80 | nginx | | Gone.md | 2026-12-24 |
| theme | dark | site | | Site.md | 2026-12-24 |
`,
      'Site.md': '',
    });
  const approved = async (vault, contract) =>
    decideOn(vault, (await plannedJob(vault, contract)).id, 'approve');

  it("holds a high-risk job of the stale domain, or of none, and no other domain's", async () => {
    const vault = stale();
    await approved(vault, { domains: ['Nginx'] });
    await approved(vault, { jobId: 'unknown', domains: ['ngnix'] });
    await approved(vault, { jobId: 'site', domains: ['site'] });
    await plannedJob(vault, { ...LOW, jobId: 'low', domains: ['nginx'] });
    await expect(vault.as('codex')(claimJob, { id })).rejects.toThrow(/gate holds j1.*Gone/);
    const claim = async () => (await vault.as('codex')(claimJob))?.id;
    expect([await claim(), await claim(), await claim()]).toEqual(['site', 'low', undefined]);
    vault.write('Gone.md', '');
    expect(await claim()).toBe(id);
  });

  it('keeps a dropped job out of the queue, since its sender never claims', async () => {
    const vault = stale();
    vault.write('Signoff/jobs/a.json', { jobId: id, intent: 'Deploy', plan: ['Go'], domains: ['nginx'] });
    await expect(decideOn(vault, id, 'approve')).rejects.toThrow('would start at once');
    expect((await decideOn(vault, id, 'approve', { override: 'Urgent' })).status).toBe('queued');
  });

  it('is overridden for one claim, with a logged reason', async () => {
    const vault = stale();
    await approved(vault, { domains: ['nginx'] });
    await decideOn(vault, id, 'approve', { override: 'The source moved' });
    expect((await vault.person(listLog, { limit: 1 })).entries).toMatchObject([
      { action: 'job.override', summary: expect.stringContaining('The source moved') },
    ]);
    await vault.as('codex')(claimJob, { id });
    await vault.as('codex')(failJob, { id, error: 'No', next: 'Again' });
    expect((await vault.as('hermes')(retryJob, { id })).status).toBe('waiting_approval');
    await decideOn(vault, id, 'approve');
    await expect(vault.as('codex')(claimJob, { id })).rejects.toThrow('gate holds');
  });

  it('is overridden along with the approval, but never ahead of time', async () => {
    const vault = stale();
    for (const [jobId, domain] of [
      [id, 'nginx'],
      ['early', 'site'],
    ]) {
      await plannedJob(vault, { jobId, domains: [domain] });
      await decideOn(vault, jobId, 'approve', { override: 'Urgent' });
    }
    vault.remove('Site.md');
    expect((await vault.as('codex')(claimJob, { id })).status).toBe('running');
    await expect(vault.as('codex')(claimJob, { id: 'early' })).rejects.toThrow('gate holds');
  });
});

it.each([
  [
    'a.json',
    '{"intent": "Go", "actor": {"entrypoint": "discord", "userId": 1234567890123456789}, "version": 3.10, "codes": [0.50], "tries": 2}',
  ],
  [
    'a.md',
    '---\r\nintent: Go\r\nactor:\r\n  entrypoint: discord\r\n  userId: 1234567890123456789\r\nversion: 3.10 # Python\r\ncodes: [0.50]\r\ntries: 2\r\n---\r\n',
  ],
])('a number in a contract keeps its digits, in %s', async (fileName, fileText) => {
  const vault = makeVault({ 'AGENTS.md': '---\nallowed_actors: ["discord:1234567890123456789"]\n---\n' });
  expect(await vault.as('hermes')(createJob, { contract: { fileName, fileText } })).toMatchObject({
    version: '3.10',
    codes: ['0.50'],
    tries: 2,
  });
});
