import { describe, expect, it } from 'vitest';
import { getRecord } from '../../../src/core/records/load-records';
import { decide } from '../../../src/core/review/decisions/operations';
import { createJob } from '../../../src/core/review/jobs/operations';
import { makeVault } from '../../support/vault';
import { emptyNotes, findingsOf, pathsOf, reportOf, withProperties } from './findings';

async function vaultWithJob() {
  const vault = makeVault();
  const { path, jobId } = await vault.as('codex')(createJob, { contract: { intent: 'Read the logs' } });
  return { vault, path, id: jobId };
}

describe('sync-conflict', () => {
  it.each([
    'Plan (Conflicted copy Pixel 202612251010).md',
    'Plan.sync-conflict-20261225-101010-ABCDEF1.md',
    "Plan (Ada's conflicted copy 2026-12-25).md",
    'Plan (小明 的冲突副本 2026-12-25).md',
    'Plan (conflicted copy 2026-12-25 101010).md',
    'Plan_conflict-20261225-101010.md',
    'Plan-DESKTOP-AB12CD3-2.md',
    'Plan-Ada’s MacBook Pro.md',
    'Plan[Conflict].md',
  ])('knows %s for a copy, and finds nothing else in it', async (path) => {
    const { findings } = await reportOf(
      makeVault({ 'Home.md': '[[Plan]]', 'Plan.md': 'x', [path]: '[[Gone]]' }),
    );
    expect(findings).toMatchObject([
      { rule: 'sync-conflict', path, fixes: [{ kind: 'open', path: 'Plan.md' }] },
    ]);
  });

  it('leaves names that people choose', async () => {
    const names = [
      'Plan',
      'Plan 2',
      'Plan (1)',
      'Plan-MacBook Pro',
      'Plan (conflict)',
      'What is a conflicted copy',
    ];
    const files = emptyNotes(...names.map((name) => `${name}.md`), 'Setup-DESKTOP-AB12CD3.md');
    expect(await pathsOf('sync-conflict', files)).toEqual([]);
  });

  it('takes a numbered twin of a control file for a copy', async () => {
    const files = { ...emptyNotes('AGENTS.md', 'AGENTS 2.md'), 'routes.json': {}, 'routes (1).json': {} };
    expect(await pathsOf('sync-conflict', files)).toEqual(['AGENTS 2.md', 'routes (1).json']);
  });

  it('reports a copy of any kind of file, and one whose original is gone', async () => {
    expect(
      await findingsOf('sync-conflict', { 'a.sync-conflict-20261225-101010-ABCDEF1.png': '' }),
    ).toMatchObject([{ message: expect.stringContaining('a.png, which is gone'), fixes: [] }]);
  });

  it('reports a copy of a record whatever its name', async () => {
    const { vault, path } = await vaultWithJob();
    const copy = path.replace('.md', '-kitchen-2.md');
    vault.write(copy, vault.read(path));
    expect((await reportOf(vault)).findings).toMatchObject([{ rule: 'sync-conflict', path: copy }]);
  });

  it('reports a record that two devices changed at once', async () => {
    const { vault, path, id } = await vaultWithJob();
    const other = makeVault(vault.snapshot(), { device: 'device02' });
    const { hash, last } = await getRecord(await vault.context(), id);
    const shown = { hash, event: last.id };
    await vault.person(decide, { id, shown, decision: 'cancel', reason: 'Here' });
    await other.person(decide, { id, shown, decision: 'cancel', reason: 'There' });
    vault.write(path.replace('.md', ' 2.md'), other.read(path));
    expect((await findingsOf('sync-conflict', vault))[0]).toMatchObject({ path, severity: 'error' });
  });
});

describe('invalid-record', () => {
  it.each([
    ['error', (text) => text.replace('"intent":', '"intent"')],
    ['warning', (text) => text.replace('"Read the logs"', '"Deploy"')],
    ['info', (text) => text.replace('signoff_version: 1', 'signoff_version: 2')],
  ])('gives %s for a record that is broken, edited or newer', async (severity, change) => {
    const { vault, path } = await vaultWithJob();
    vault.edit(path, change);
    expect((await reportOf(vault)).findings).toMatchObject([{ rule: 'invalid-record', severity, path }]);
  });

  it("reports a dropped file that cannot be read, and leaves the person's own note", async () => {
    const vault = makeVault({ 'Signoff/jobs/a.json': '{"intent": ', 'Signoff/jobs/About.md': 'Mine.' });
    expect((await reportOf(vault)).findings).toMatchObject([
      { rule: 'invalid-record', path: 'Signoff/jobs/a.json' },
    ]);
  });
});

describe('unreadable-file', () => {
  it('names the line and the cause, except in a template', async () => {
    const bad = withProperties('a: 1', 'b: c: d');
    expect(
      await findingsOf('unreadable-file', { 'A.md': bad, 'B.canvas': '{', 'Templates/T.md': bad }),
    ).toMatchObject([
      { path: 'A.md', message: expect.stringMatching(/at line 3.*: \w/) },
      { path: 'B.canvas', message: expect.stringContaining('canvas cannot be read') },
    ]);
  });

  it('reports damaged instructions once', async () => {
    const { findings } = await reportOf(makeVault({ 'AGENTS.md': withProperties('b: c: d') }));
    expect(findings).toMatchObject([{ rule: 'broken-route', path: 'AGENTS.md' }]);
  });

  it('finds nothing wrong with a BOM, CRLF, NUL bytes or a decomposed name', async () => {
    const files = {
      'Home.md': '\ufeff---\r\nup: "[[Kế hoạch]]"\r\n---\r\n\0[[constructor]]',
      ['Kế hoạch.md'.normalize('NFD')]: new Uint8Array([0xff, 0, 0xc3]),
      'constructor.md': 'x',
    };
    expect((await reportOf(makeVault(files))).findings).toEqual([]);
  });
});
