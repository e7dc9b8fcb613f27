import { describe, expect, it } from 'vitest';
import { problemInName } from '../../../src/core/base/file-names';
import { readProperties } from '../../../src/core/markdown/properties/read-properties';
import { loadRecords } from '../../../src/core/records/load-records';
import { namedAfter, recordFileName } from '../../../src/core/records/record-name';
import { takeInDrops } from '../../../src/core/review/decisions/operations';
import { showJob } from '../../../src/core/review/jobs/operations';
import { tidy } from '../../../src/core/review/tidy/operations';
import { readConflictName } from '../../../src/core/vault/conflict-names';
import { decideOn, HANDOFF, plannedJob } from '../../support/records';
import { makeVault } from '../../support/vault';

describe("a record's file name", () => {
  it.each([
    ['proposal', 'proposal-20261225-k3f9a2bq', 'Edit Now.md', 'Edit Now (proposal k3f9a2bq).md'],
    ['handoff', 'handoff-eb9cb755a500', 'Moved: a/b [[c]]', 'Moved a b c (handoff eb9cb755a500).md'],
    ['job', '1', 'Dọn dẹp', 'Dọn dẹp (job 1).md'],
    ['job', 'j1', '...', 'Untitled (job j1).md'],
    ['job', 'j1', 'con.txt', 'con_.txt (job j1).md'],
    ['job', 'j1', 'Merge A (conflicted copy 2026-12-01)', 'Merge A conflicted copy 2026-12-01 (job j1).md'],
  ])('%s %s, "%s"', (kind, id, title, name) => {
    expect(recordFileName(kind, id, title, false)).toBe(name);
    expect(readConflictName(name)).toBeUndefined();
    const copy = name.replace(/\.md$/, ' (Conflicted copy phone 202612251000).md');
    expect(readConflictName(copy).original).toBe(name);
    expect([name, copy, `${id} - Old name.md`].filter(namedAfter(id.toUpperCase()))).toHaveLength(3);
  });

  it('fits every disk with the longest id and title, and keeps the id', () => {
    const id = '任'.repeat(64);
    const name = recordFileName('job', id, '𠮷'.repeat(120), true);
    expect([problemInName(name), name.endsWith(`(job ${id}).md`)]).toEqual([undefined, true]);
  });

  it('keeps a chosen id whole, though it looks like a made one', async () => {
    const vault = makeVault();
    for (const jobId of ['job-20261224-backupdb', 'job-20261225-backupdb'])
      await plannedJob(vault, { jobId });
    expect(vault.paths('Signoff/jobs')).toEqual([
      'Signoff/jobs/Deploy the post (job job-20261224-backupdb).md',
      'Signoff/jobs/Deploy the post (job job-20261225-backupdb).md',
    ]);
  });

  it('is found by its id after tidying', async () => {
    const vault = makeVault({ 'routes.json': {} });
    const { id } = await plannedJob(vault, { jobId: undefined });
    await decideOn(vault, id, 'reject');
    await vault.person(tidy, { archive: true, olderThan: 0 });
    expect((await vault.person(showJob, { id })).path).toBe(
      `Signoff/finished/Signoff/jobs/Deploy the post (job ${id.slice(-8)}).md`,
    );
  });

  it('is the same on two devices that take in one drop, and one record with the note of 0.2.0', async () => {
    const vaults = ['device01', 'device02'].map((device) =>
      makeVault({ 'Signoff/handoffs/a.json': HANDOFF }, { device }),
    );
    for (const vault of vaults) await vault.person(takeInDrops);
    const [[path, text], other] = vaults.map((vault) => {
      const note = vault.paths('Signoff/handoffs').find((each) => each.endsWith('.md'));
      return [note, vault.read(note)];
    });
    expect(other).toEqual([path, text]);

    const [vault] = vaults;
    const id = readProperties(text).properties.signoff_id;
    vault.write(`Signoff/handoffs/${id} - Moved the blog.md`, text.replace(/cssclasses:\n.*\n/, ''));
    expect((await loadRecords(await vault.context())).records).toMatchObject([{ id, status: 'submitted' }]);
    expect((await decideOn(vault, id, 'approve')).status).toBe('accepted');
  });
});

describe("a record's class", () => {
  const propertiesOf = (vault, path) => readProperties(vault.read(path)).properties;

  it('is not put back once the person has removed it', async () => {
    const vault = makeVault();
    const { id, path } = await plannedJob(vault);
    expect(propertiesOf(vault, path).cssclasses).toEqual(['signoff-record']);
    vault.edit(path, (text) => text.replace('- signoff-record', '- wide'));
    await decideOn(vault, id, 'approve');
    expect(propertiesOf(vault, path)).toMatchObject({ cssclasses: ['wide'], signoff_status: 'queued' });
  });

  it('is mended when a merge has doubled it', async () => {
    const vault = makeVault();
    const { id, path } = await plannedJob(vault);
    vault.edit(path, (text) => text.replace(/signoff_updated.*\ncssclasses:\n.*\n/, '$&$&'));
    await decideOn(vault, id, 'approve');
    expect(propertiesOf(vault, path).cssclasses).toEqual(['signoff-record']);
  });
});
