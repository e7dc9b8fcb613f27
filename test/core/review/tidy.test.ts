import { describe, expect, it } from 'vitest';
import { showHealth } from '../../../src/core/app/health/show-health';
import { listLog } from '../../../src/core/app/list-log';
import { perform } from '../../../src/core/app/perform';
import { undo } from '../../../src/core/app/undo/operations';
import { writeNote } from '../../../src/core/app/write';
import { loadRecords } from '../../../src/core/records/load-records';
import { takeInDrops } from '../../../src/core/review/decisions/operations';
import { showGate } from '../../../src/core/review/gate/gate';
import { importHandoffs } from '../../../src/core/review/handoffs/import';
import { showLedger } from '../../../src/core/review/handoffs/ledger';
import { foldHandoff, submitHandoff } from '../../../src/core/review/handoffs/operations';
import { claimJob } from '../../../src/core/review/jobs/claim';
import { listJobs, showJob } from '../../../src/core/review/jobs/operations';
import { notesInMonth } from '../../../src/core/review/proposals/month-note';
import { listProposals, showProposal } from '../../../src/core/review/proposals/operations';
import { previewTidy, tidy } from '../../../src/core/review/tidy/operations';
import { pauseAgents } from '../../../src/core/writes/config/pause-operations';
import { addLogEntry } from '../../../src/core/writes/log/operations';
import { decideOn, HANDOFF, plannedJob } from '../../support/records';
import { signoffIn } from '../../support/signoff';
import { makeVault, NOW } from '../../support/vault';
import { MAP, writable } from '../../support/writes';

const MONTH = 'Signoff/finished/Proposals 2026-12.md';
const later = (vault, days) => vault.setNow(new Date(Date.parse(NOW) + days * 86_400_000).toISOString());
const sent = (target, text = 'Two') => ({ target, mode: 'append', text, reason: '# Not a heading' });

/** An applied, a rejected and a waiting proposal. */
async function decided(files) {
  const { vault, write } = writable({ 'A.md': 'One\n', 'B.md': 'One\n', 'C.md': 'One\n', ...files });
  const proposals = [];
  for (const target of ['A.md', 'B.md', 'C.md'])
    proposals.push(await vault.as('codex')(writeNote, sent(target)));
  const [applied, rejected, waiting] = proposals;
  await decideOn(vault, applied.id, 'approve');
  await decideOn(vault, rejected.id, 'reject', { reason: 'Not this' });
  return { vault, write, applied, rejected, waiting };
}

describe('finished proposals', () => {
  it('stay for 30 days', async () => {
    const { vault } = await decided();
    later(vault, 29.9);
    const before = vault.snapshot();
    expect(await vault.person(tidy)).toMatchObject({ rolled: 0, expired: 0 });
    expect(vault.snapshot()).toEqual(before);
  });

  it("then roll into their month's note, whole, with what the person added", async () => {
    const { vault, applied, rejected, waiting } = await decided();
    vault.edit(applied.proposalPath, (text) => `${text}\nMy comment 备注\n\n\`\`\`\`text x\n\`\`\`\`\n`);
    const texts = [applied, rejected].map(({ proposalPath }) => vault.read(proposalPath));
    const shown = await vault.person(showProposal, { id: rejected.id });
    later(vault, 30.1);
    expect(await vault.person(previewTidy)).toMatchObject({ rolled: 2 });
    await vault.as('hermes')(tidy);

    expect(vault.paths('Signoff/proposals')).toEqual([waiting.proposalPath]);
    expect(notesInMonth(vault.read(MONTH))).toEqual(texts);
    expect(vault.read(MONTH)).toContain(
      '## Add to B.md\n\nrejected · 2026-12-25 · from `codex` · `B.md`\n\n\\# Not a heading',
    );
    expect(await vault.person(showProposal, { id: rejected.id })).toEqual({
      ...shown,
      path: MONTH,
      link: expect.any(String),
    });
    expect((await vault.person(listLog)).entries[0]).toMatchObject({
      agent: 'hermes',
      action: 'tidy',
      paths: [MONTH],
    });
    expect(
      (await vault.person(showHealth)).findings.filter(({ path }) => path.startsWith('Signoff')),
    ).toEqual([]);
  });

  it('that were rejected still keep the same from being asked again', async () => {
    const { vault } = await decided();
    later(vault, 40);
    await vault.person(tidy);
    await expect(vault.as('codex')(writeNote, sent('B.md'))).rejects.toThrow('Not this');
    await expect(vault.as('codex')(writeNote, sent(MONTH))).rejects.toMatchObject({ code: 'refused' });
  });

  it('are rolled up alike on two devices, and only once after a crash', async () => {
    const { vault, applied } = await decided();
    const [other, text] = [
      makeVault(vault.snapshot(), { device: 'device02' }),
      vault.read(applied.proposalPath),
    ];
    for (const [at, device] of [vault, other].entries()) {
      later(device, 40 + at);
      await device.person(tidy);
    }
    vault.write(applied.proposalPath, text);
    expect(await vault.person(tidy)).toMatchObject({ rolled: 1 });
    expect(vault.read(MONTH)).toBe(other.read(MONTH));
  });

  it('go on in a second note where one would be too large to sync', async () => {
    const { vault, applied, rejected } = await decided();
    for (const { proposalPath } of [applied, rejected])
      vault.edit(proposalPath, (text) => text + 'x'.repeat(3e6));
    later(vault, 40);
    await vault.person(tidy);
    expect(vault.paths('Signoff/finished')).toEqual([MONTH.replace('.md', ', part 2.md'), MONTH]);
    expect((await vault.person(showProposal, { id: rejected.id })).status).toBe('rejected');
  });

  it('stay while they have a conflict copy, or a status that was changed by hand', async () => {
    const { vault, applied, rejected } = await decided();
    vault.write(applied.proposalPath.replace('.md', ' 2.md'), vault.read(applied.proposalPath));
    vault.edit(rejected.proposalPath, (text) => text.replace('status: rejected', 'status: pending'));
    later(vault, 40);
    expect(await vault.person(tidy)).toMatchObject({ rolled: 0 });
  });
});

it('leaves undo data to the history, and notes of the person where 0.2.0 kept it', async () => {
  const { vault, write } = writable({ 'Signoff/undo/2026-01-01/Mine.md': 'Mine' });
  await write('Free/Old.md', 'create', 'Old');
  later(vault, 2.1);
  const { id } = await write('Free/New.md', 'create', 'New');
  later(vault, 32);
  expect(await vault.person(tidy)).toMatchObject({ expired: 0 });
  expect(vault.paths('Signoff/undo')).toEqual(['Signoff/undo/2026-01-01/Mine.md']);
  expect((await vault.person(undo, { id })).undone).toHaveLength(1);
});

describe('archiving', () => {
  const ARCHIVE = { archive: true, olderThan: 0 };

  it('moves a finished job with its dropped file, and keeps its id and links', async () => {
    const { vault } = writable({ 'Signoff/jobs/sent.json': { jobId: 'j0', intent: 'Dropped' } });
    const [{ path }] = (await vault.person(takeInDrops)).taken;
    vault.write('Home.md', `[[${path.slice(0, -3)}]]`);
    await decideOn(vault, 'j0', 'cancel');
    await plannedJob(vault);
    await expect(vault.as('hermes')(tidy, ARCHIVE)).rejects.toThrow('Only the person');
    expect(await vault.person(tidy, { archive: true })).toMatchObject({ archived: 0 });
    expect(await vault.person(tidy, ARCHIVE)).toMatchObject({ archived: 1 });

    expect(vault.paths('Signoff/finished')).toEqual(
      [path, 'Signoff/jobs/sent.json'].map((each) => `Signoff/finished/${each}`),
    );
    expect((await vault.person(listJobs)).jobs.map(({ id }) => id)).toEqual(['j1']);
    expect((await vault.person(showJob, { id: 'j0' })).status).toBe('cancelled');
    await expect(plannedJob(vault, { jobId: 'j0' })).rejects.toMatchObject({ code: 'conflict' });
    expect((await loadRecords(await vault.context())).left).toEqual([]);
    expect((await vault.person(showHealth)).findings.filter(({ rule }) => rule !== 'broken-route')).toEqual(
      [],
    );
  });

  it('changes neither the gate nor the ledger, and no handoff is imported twice', async () => {
    const { vault } = writable({ 'Proxy.md': '8443' });
    const files = [
      { fileName: 'a.json', fileText: JSON.stringify({ ...HANDOFF, domains: ['mail'] }), isNamed: true },
    ];
    await decideOn(vault, (await vault.as('codex')(importHandoffs, { files })).handoffs[0].id, 'approve');
    for (const value of [undefined, '80', '8443']) {
      const facts = value ? [{ key: 'port', value, source_path: 'Proxy.md' }] : [];
      const { id } = await vault.as('codex')(submitHandoff, {
        handoff: { ...HANDOFF, facts, domains: [value ? 'site' : 'mail'] },
      });
      await decideOn(vault, id, 'approve');
      if (value) await decideOn(vault, (await vault.person(foldHandoff, { id })).proposal, 'approve');
    }
    expect(await vault.person(previewTidy, ARCHIVE)).toMatchObject({ archived: 1 });
    later(vault, 40);
    vault.remove('CANONICAL_STATE.md');
    const state = async () => [
      await vault.person(showGate),
      (await vault.person(showLedger)).transitions.map(({ id }) => id),
    ];
    const before = await state();
    expect(await vault.person(tidy, ARCHIVE)).toMatchObject({ archived: 2 });
    expect(await state()).toEqual(before);
    expect((await vault.as('codex')(importHandoffs, { files })).handoffs[0].created).toBe(false);
  });

  it('gives nothing to an open record that is put there', async () => {
    const { vault } = writable();
    const { path } = await plannedJob(vault, { allowedActions: ['run_tests'] });
    vault.write(`Signoff/finished/${path}`, vault.read(path));
    vault.remove(path);
    await expect(vault.as('codex')(claimJob, { id: 'j1' })).rejects.toMatchObject({ code: 'not-found' });
  });
});

describe('in passing', () => {
  const logOne = (vault) =>
    perform({ ...vault.session('hermes'), tidies: true }, addLogEntry, { text: 'Hello' });
  const left = async (vault) => (await vault.person(listProposals)).proposals.length;

  it("follows a writer's first change of the day, and no other", async () => {
    const { vault } = await decided();
    later(vault, 29.99);
    await logOne(vault);
    later(vault, 30.01);
    await logOne(vault);
    expect(await left(vault)).toBe(3);
    later(vault, 32);
    await logOne(vault);
    expect([await left(vault), vault.paths('Signoff/undo')]).toEqual([1, []]);
  });

  it.each([
    ['the policy says no', (vault) => vault.write('routes.json', { ...MAP, policy: { tidy: false } })],
    ['agents are paused', (vault) => vault.person(pauseAgents)],
    ['it fails', (vault) => vault.write(MONTH, Buffer.from([0xff]))],
  ])('changes nothing, and fails nothing, when %s', async (_, arrange) => {
    const { vault } = await decided();
    await arrange(vault);
    later(vault, 40);
    await logOne(vault);
    expect(await left(vault)).toBe(3);
  });
});

it('signoff tidy shows what it would do, and asks before archiving what is recent', async () => {
  const { vault } = writable();
  vault.setNow(new Date(Date.now() - 60_000).toISOString());
  await decideOn(vault, (await plannedJob(vault)).id, 'cancel');
  const signoff = signoffIn(vault.root);
  const command = 'tidy --archive --older-than 0';
  expect((await signoff(`${command} --dry-run --json`)).json).toMatchObject({ archived: 1, dryRun: true });
  expect((await signoff(`${command} --dry-run`)).stdout).toContain(
    '1 finished job or handoff: to be archived.',
  );
  const codes = [];
  for (const [args, options] of [
    ['tidy --older-than 5'],
    [command],
    [command, { terminal: true, input: 'n\n' }],
  ])
    codes.push((await signoff(args, options)).code);
  expect([codes, vault.paths('Signoff/finished')]).toEqual([[2, 3, 1], []]);
  expect((await signoff(command, { terminal: true, input: 'y\n' })).stdout).toContain(
    '1 finished job or handoff',
  );
  expect(vault.paths('Signoff/jobs')).toEqual([]);
});
