import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { undo } from '../../../../src/core/app/undo/operations';
import { openReview } from '../../../../src/core/app/views/operations';
import { proposeArchive } from '../../../../src/core/app/write';
import { reportJob, showJob } from '../../../../src/core/review/jobs/operations';
import { plannedJob, runningJob } from '../../../support/records';
import { MAP, writable } from '../../../support/writes';

const job = 'j1';

/** `outcome(target, mode)` writes for the job, and gives the outcome or the refusal. */
async function working(contract, files = {}) {
  const { vault, write } = writable(files);
  await runningJob(vault, typeof contract === 'function' ? contract(vault) : contract);
  const outcome = (target, mode = 'append', options = {}) =>
    write(target, mode, 'text', { job, ...options }).then(
      (result) => result.outcome,
      (error) => error.message,
    );
  return { vault, write, outcome };
}

describe('a write for a job', () => {
  it('needs the job to be running, held by that agent, and unchanged', async () => {
    const { vault, outcome } = await working({});
    await plannedJob(vault, { jobId: 'waiting' });
    expect(await outcome('Free/a', 'append', { job: 'nothing' })).toContain('no job with the id');
    expect(await outcome('Free/a', 'append', { job: 'waiting' })).toContain('is waiting_approval');
    expect(await outcome('Free/a', 'append', { agent: 'claude' })).toContain('codex claimed j1');
    vault.setNow('2026-12-26');
    expect(await outcome('Free/a')).toContain('Renew it');
    vault.edit((await vault.person(showJob, { id: job })).path, (text) =>
      text.replace('"Upload"', '"Erase"'),
    );
    expect(await outcome('Free/a')).toContain('changed after its claim');
    expect(vault.paths('Free')).toEqual([]);
  });

  it.each([
    ['read_files', []],
    ['writeFiles', ['create', 'append', 'edit', 'config', 'archive']],
    ['write_report', ['create', 'append']],
    ['edit_config', ['config']],
    ['delete_files', ['archive']],
  ])('with the action %s may %j', async (action, allowed) => {
    const { vault, write } = await working(
      { allowedActions: [action] },
      { 'Free/a.md': 'old\n', 'Free/a.toml': 'old\n' },
    );
    const acts = {
      create: () => write('Free/new', 'create', 'x', { job }),
      append: () => write('Free/a', 'append', 'x', { job }),
      edit: () => write('Free/a', 'edit', 'x', { job, find: 'old' }),
      config: () => write('Free/a.toml', 'edit', 'x', { job, find: 'old' }),
      archive: () => vault.as('codex')(proposeArchive, { target: 'Free/a', job }),
    };
    const done = [];
    for (const [name, act] of Object.entries(acts)) {
      await act().then(
        () => done.push(name),
        (error) => expect(error.message).toContain('allowedActions'),
      );
    }
    expect(done).toEqual(allowed);
  });

  it('may go on editing the report that it made', async () => {
    const { outcome } = await working({ allowedActions: ['write_report'] });
    expect([await outcome('Free/r', 'create'), await outcome('Free/r', 'property', { key: 'a' })]).toEqual([
      'written',
      'written',
    ]);
  });

  it.each(['Propose/Site', 'propose:site', './Propose/Site/', 'Propose\\Site', '<root>/Propose/Site'])(
    'stays in the workspace %s, where the approval covers it',
    async (workspace) => {
      const { outcome } = await working((vault) => ({ workspace: workspace.replace('<root>', vault.root) }), {
        'Propose/Site/a.md': '',
      });
      expect(await outcome('Propose/Site/a')).toBe('written');
      expect(await outcome('Propose/Site2/a')).toContain('outside Propose/Site,');
      expect(await outcome('Free/a')).toContain('outside');
    },
  );

  it.each([
    undefined,
    '/srv/site',
    '~/site',
    'C:\\site',
    'https://example.com/a.git',
    'me@host.example:site',
    '../site',
    'my-site',
    'github.com/me/site',
    '/',
  ])('goes by the routes alone when the workspace is %s', async (workspace) => {
    const { outcome } = await working({ workspace });
    expect([await outcome('Free/a'), await outcome('Propose/a')]).toEqual(['written', 'proposed']);
  });

  it('is covered for nothing but what `propose` would have asked', async () => {
    const table = '| Agent | Writes | Never |\n|-|-|-|\n| codex | `free` | `Propose/Mine` |\n| hermes | | |';
    const files = { 'AGENTS.md': table, 'Append/a.md': 'old', 'Propose/a.md': 'old' };
    const { vault, write, outcome } = await working({ workspace: '.' }, files);
    symlinkSync(join(vault.root, 'AGENTS.md'), join(vault.root, 'Propose/rules.md'));
    expect([await outcome('Unrouted/a'), await outcome('Append/a')]).toEqual(['written', 'written']);
    for (const target of ['AGENTS.md', 'Propose/rules', 'Propose/CLAUDE.md', 'CANONICAL_STATE'])
      expect(await outcome(target)).toBe('proposed');
    expect(await outcome('Append/a', 'edit', { find: 'old' })).toBe('proposed');
    expect(await outcome('Propose/a', 'replace')).toBe('proposed');
    expect((await write('Propose/a', 'append', '<%* run() %>', { job })).outcome).toBe('proposed');
    expect([await outcome('None/a'), await outcome('Propose/Mine/a')]).toEqual([
      expect.stringContaining('off limits'),
      expect.stringContaining('never writes'),
    ]);
  });

  it('is said to cover the whole vault when it does', async () => {
    const { vault } = writable();
    await plannedJob(vault, { allowedActions: ['write_files'], workspace: '.' });
    expect(JSON.stringify((await vault.person(openReview, { id: job })).details)).toContain(
      'in the whole vault',
    );
  });

  it('is not covered when it was the policy that let the job through', async () => {
    const map = { ...MAP, policy: { approval: { medium: 'auto' } } };
    const { outcome } = await working({ workspace: 'Propose' }, { 'routes.json': map });
    expect(await outcome('Propose/a')).toBe('proposed');
  });

  it("is listed in the job's note, each note once", async () => {
    const { vault, outcome } = await working({});
    for (const target of ['Free/计划', 'Free/计划', 'Propose/a']) await outcome(target);
    const { writes, path } = await vault.person(showJob, { id: job });
    expect(writes).toEqual(['Free/计划.md']);
    expect(vault.read(path).match(/\*\*\w+\*\*(?=.* path )/g)).toEqual(['**add**', '**propose**']);
  });
});

describe('a report', () => {
  const report = (vault, fields) =>
    vault.as('codex')(reportJob, { id: job, report: { summary: 'Done', checks: ['Read it'], ...fields } });

  it.each([[[]], [['none']], [['']], [['无']]])('with the checks %j needs a reason', async (checks) => {
    const { vault } = await working({});
    await expect(report(vault, { checks })).rejects.toThrow('noChecksReason');
    expect((await report(vault, { checks, no_checks_reason: 'It only read' })).status).toBe('review');
  });

  it('is flagged where its changed files disagree with the writes, whatever it says itself', async () => {
    const { vault, outcome } = await working({ workspace: 'Free' });
    for (const target of ['Free/a', 'Free/b']) await outcome(target);
    const reported = await report(vault, {
      changedFiles: ['Free/a.md', 'Free/c.md', '/etc/hosts'],
      mismatch: null,
    });
    expect(reported.report.mismatch).toEqual({ unreported: ['Free/b.md'], unwritten: ['Free/c.md'] });
    expect(vault.read(reported.path)).toMatch(/Warning: written, but not reported\n\n- Free\/b.md/);
  });

  it.each([
    'Free/Deep/Việt.md',
    'Việt.md'.normalize('NFD'),
    'free:Deep/Việt',
    '[[Việt]]',
    '`Deep/Việt.md`: two lines',
    'Việt.md (new)',
    '<root>/Free/Deep/Việt.md',
  ])('is not flagged for naming a note as %s', async (name) => {
    const { vault, outcome } = await working({ workspace: 'Free' });
    await outcome('Free/Deep/Việt');
    expect(
      (await report(vault, { changedFiles: [name.replace('<root>', vault.root)] })).report.mismatch,
    ).toBeUndefined();
  });

  it('is not flagged for files elsewhere, writes that were undone, or writes that did not name the job', async () => {
    const { vault, write } = await working({}, { 'Free/a.md': '' });
    await write('Free/a', 'append', 'x');
    await vault.as('codex')(undo, { id: (await write('Free/b', 'create', 'x', { job })).id });
    expect(
      (await report(vault, { changedFiles: ['Free/a.md', 'src/app.ts'] })).report.mismatch,
    ).toBeUndefined();
  });
});
