import { describe, expect, it } from 'vitest';
import { contextAtStart, showContext } from '../../../src/core/app/agent-context/operations';
import { settledFiles } from '../../../src/core/app/agent-context/recent-records';
import { moveNote } from '../../../src/core/app/move';
import { undo } from '../../../src/core/app/undo/operations';
import { claimJob } from '../../../src/core/review/jobs/claim';
import { failJob } from '../../../src/core/review/jobs/operations';
import { audited } from '../../support/audited';
import { CANONICAL, factVault, fold, handOver, HEADER, row } from '../../support/facts';
import { decideOn, plannedJob, runningJob } from '../../support/records';
import { makeVault } from '../../support/vault';
import { MAP, TOKEN } from '../../support/writes';

/** The lines of the section whose title starts so. */
async function sectionOf(vault, title, agent = 'codex', input = {}) {
  const { text } = await vault.as(agent)(showContext, input);
  const section = text.split(/^=== /m).find((each) => each.startsWith(title));
  return section?.trimEnd().split('\n').slice(1);
}

describe('accepted facts', () => {
  const factsIn = (vault, input?) => sectionOf(vault, `Accepted facts (${CANONICAL})`, 'claude', input);

  it('come with their freshness, the newest first, and without secrets', async () => {
    const rows = [
      row({ key: 'old', day: '2026-11-01' }),
      row({ key: '博客', value: `端口 ${TOKEN}`, domain: '' }),
      row({ key: 'moved', source: '[[Gone]]', day: '2026-12-10' }),
      row({ key: 'long', value: 'x'.repeat(401), day: '2026-12-05' }),
    ];
    expect(await factsIn(factVault(HEADER + rows.join('')))).toEqual([
      expect.stringMatching(/^- 博客: 端口 \[redacted.*\] \(verified 2026-12-20\)$/),
      '- moved: 8443 (nginx; verified 2026-12-10; check it before use: The source of moved is missing: Gone.)',
      `- long: [too long, read ${CANONICAL}] (nginx; verified 2026-12-05)`,
      '- old: 8443 (nginx; verified 2026-11-01; check it before use: old was last verified 54 days ago, and the limit is 30.)',
    ]);
  });

  it('reach the next agent once accepted, before and after the fold, and never sooner', async () => {
    const vault = factVault(HEADER + row());
    const rejected = await handOver(vault, [{ key: 'blog.port', value: '1' }]);
    const id = await handOver(vault, [{ key: 'blog.port', value: '9000' }]);
    await decideOn(vault, rejected, 'reject');
    expect(await factsIn(vault)).toEqual(['- blog.port: 8443 (nginx; verified 2026-12-20)']);
    await decideOn(vault, id, 'approve');
    expect(await factsIn(vault)).toEqual([
      '- blog.port: 9000 (nginx; accepted 2026-12-25, the note still has an older value)',
    ]);

    const empty = factVault(null);
    await fold(empty, [{ key: 'mail.host', value: 'mx1' }]);
    expect(await factsIn(empty)).toEqual(['- mail.host: mx1 (nginx; verified 2026-12-25)']);
  });

  it("fit the budget, with those of the agent's job first", async () => {
    const many = Array.from({ length: 500 }, (_, at) => row({ key: `k${at}` }));
    const vault = factVault(HEADER + many.join('') + row({ key: 'mx', domain: 'mail', day: '2026-12-01' }));
    await plannedJob(vault, { domains: ['mail'] });
    const input = { job: 'j1', budget: 3000 };
    const lines = await factsIn(vault, input);
    expect([lines[0], lines.at(-1)]).toEqual([
      '- mx: 8443 (mail; verified 2026-12-01)',
      `[Cut here. Read ${CANONICAL} for the other ${502 - lines.length} of 501 facts.]`,
    ]);
    expect((await vault.as('claude')(showContext, input)).text.length).toBeLessThanOrEqual(3000);
  });

  it('stay out if the note is excluded or marked, and name nothing that is excluded', async () => {
    const table = HEADER + row({ value: 'see [[Private/Keys]]' });
    const excluding = (path) =>
      factVault(table, { files: { 'routes.json': { routes: {}, exclude: [path] } } });
    expect(await factsIn(excluding(CANONICAL))).toBeUndefined();
    expect(await factsIn(factVault(`---\ndo_not_auto_ingest: true\n---\n${table}`))).toBeUndefined();
    expect(await factsIn(excluding('Private'))).toEqual([expect.stringMatching(/see \W*excluded\W* \(/)]);
  });
});

describe('the person’s word on a job', () => {
  const STAGING = { reason: 'Only to staging' };

  it('is in the claim and the context, and outlasts a second approval without one', async () => {
    const vault = makeVault();
    await decideOn(vault, (await plannedJob(vault)).id, 'approve', STAGING);
    expect(await sectionOf(vault, 'Your open jobs')).toEqual([
      '- j1 (you can claim it): Deploy the post — queued. The person said on approving it: Only to staging',
    ]);
    expect((await vault.as('codex')(claimJob)).approvalComment).toBe('Only to staging');
    await vault.as('codex')(failJob, { id: 'j1', error: 'Timed out', next: 'Retry' });
    await decideOn(vault, 'j1', 'approve');
    expect((await sectionOf(vault, 'Job j1', 'codex', { job: 'j1' }))[0]).toMatch(/Only to staging$/);
  });

  it('is kept where the policy queues the job, and cannot come from its sender', async () => {
    const vault = makeVault();
    const job = await runningJob(vault, { allowedActions: ['read_files'], approvalComment: 'Anywhere' });
    expect(job.approvalComment).toBeNull();
    await vault.as('codex')(failJob, { id: 'j1', error: 'Timed out', next: 'Retry' });
    await decideOn(vault, 'j1', 'approve', STAGING);
    expect((await vault.as('codex')(claimJob)).approvalComment).toBe('Only to staging');
  });

  it('tells its sender of a rejection for 8 days, and whoever claims it', async () => {
    const vault = makeVault();
    await decideOn(vault, (await plannedJob(vault)).id, 'reject', { reason: '周五不要上线' });
    expect(await sectionOf(vault, 'What became', 'hermes')).toEqual([
      '- j1: Deploy the post — rejected (周五不要上线)',
    ]);
    expect(await sectionOf(vault, 'What became')).toBeUndefined();
    await expect(vault.as('codex')(claimJob, { id: 'j1' })).rejects.toMatchObject({
      code: 'refused',
      message: 'j1 was rejected, so do not start it. The reason: 周五不要上线',
    });
    vault.setNow('2027-01-03');
    expect(await sectionOf(vault, 'What became', 'hermes')).toBeUndefined();
  });

  it('tells its executor that it was cancelled', async () => {
    const vault = makeVault();
    await decideOn(vault, (await runningJob(vault)).id, 'cancel', { reason: 'Done by hand' });
    expect(await sectionOf(vault, 'What became')).toEqual([
      '- j1: Deploy the post — cancelled (Done by hand)',
    ]);
  });
});

it('a comment on an accepted handoff is told while its facts wait', async () => {
  const vault = factVault(null);
  await decideOn(vault, await handOver(vault, [{ key: 'a', value: 'b' }]), 'approve', {
    reason: 'Test it too',
  });
  expect(await sectionOf(vault, 'What became')).toEqual([expect.stringMatching(/yet\. Test it too\)$/)]);
});

describe('undone changes', () => {
  const undoneIn = (vault, agent?) => sectionOf(vault, 'Your changes that the person undid', agent);

  it('are told to their author alone, file by file, until they are redone', async () => {
    const { vault, write, sets } = await audited();
    await write('Free/New.md', 'create', 'x');
    await write('Free/Board.md', 'append', 'more');
    await write('Free/Long.md', 'append', 'kept');
    const [{ id }] = await sets();
    await vault.person(undo, { id, paths: ['Free/New.md', 'Free/Board.md'] });
    const before = vault.snapshot();
    const told = ['- 2026-12-25: removed `Free/New.md`; took back your edit to `Free/Board.md`'];
    expect(await undoneIn(vault)).toEqual(told);
    expect([await undoneIn(vault, 'hermes'), vault.snapshot()]).toEqual([undefined, before]);
    expect(await undoneIn(vault.onDevice('phone001'))).toEqual(told);

    await vault.person(undo, { id: (await sets())[0].id, paths: ['Free/New.md'] });
    expect(await undoneIn(vault)).toEqual(['- 2026-12-25: took back your edit to `Free/Board.md`']);
    vault.setNow('2027-01-04');
    expect(await undoneIn(vault)).toBeUndefined();
  });

  it('include one write and an approved proposal, but not what the agent undid itself', async () => {
    const { vault, write, sets } = await audited();
    await vault.as('codex')(undo, { id: (await write('Free/Own.md', 'create', 'x')).id });
    await vault.person(undo, {
      id: (await write('Free/Board.md', 'append', 'x', { reason: 'Add a motto' })).id,
    });
    await decideOn(vault, (await write('Propose/Plan.md', 'append', 'x')).id, 'approve');
    await vault.person(undo, { id: (await sets())[0].id });
    expect(await undoneIn(vault)).toEqual([
      '- 2026-12-25: took back your edit to `Propose/Plan.md`',
      '- 2026-12-25: took back your edit to `Free/Board.md` (Add a motto)',
    ]);
  });

  it('include a move', async () => {
    const { vault } = await audited();
    const { id } = await vault.as('codex')(moveNote, { from: 'Free/Board.md', to: 'Free/板.md' });
    await vault.person(undo, { id });
    expect(await undoneIn(vault)).toEqual([
      '- 2026-12-25: brought back `Free/Board.md`; removed `Free/板.md`',
    ]);
  });

  it('name nothing that has been excluded since', async () => {
    const { vault, write } = await audited();
    await vault.person(undo, { id: (await write('Free/Affair.md', 'create', 'x', { reason: 'Affair' })).id });
    expect(await undoneIn(vault)).toHaveLength(1);
    vault.write('routes.json', { ...MAP, exclude: ['Free/Af*'] });
    expect((await vault.as('codex')(showContext)).text).not.toMatch(/Affair|undid/);
  });
});

describe('at the start of a conversation', () => {
  async function withOldRecords() {
    const vault = factVault(null);
    const job = await plannedJob(vault);
    await decideOn(vault, job.id, 'reject');
    await fold(vault, [{ key: 'a', value: 'b' }]);
    await plannedJob(vault, { jobId: 'open' });
    vault.setNow('2027-01-10');
    const settled = new Set(await settledFiles(await vault.context()));
    const start = (skipped = settled) =>
      vault.as('hermes')(contextAtStart, { hasInstructions: false, settled: skipped });
    return { vault, job, settled, start };
  }

  it('skipping the settled records changes nothing that is told', async () => {
    const { vault, job, settled, start } = await withOldRecords();
    expect([...settled]).toEqual([job.path, expect.stringContaining('(proposal ')]);
    await decideOn(vault, 'open', 'reject', { reason: 'Too late' });
    await plannedJob(vault, { jobId: 'new' });
    expect(await start()).toMatch(/- new \(you sent it\)[^]*rejected \(Too late\)[^]*- a: b/);
    expect(await start()).toBe(await start(new Set()));
  });

  it('an old copy of a settled job does not pass for an open one', async () => {
    const { vault, job, start } = await withOldRecords();
    const earlier = vault.read(job.path).replace(/^- .*\*\*cancel\*\*.*\n/m, '');
    vault.write(job.path.replace('.md', ' 2.md'), earlier.replace(': cancelled', ': waiting_approval'));
    expect(await start()).not.toContain('- j1 ');
  });
});
