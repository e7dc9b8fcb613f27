import { expect, it } from 'vitest';
import { listChanges } from '../../../src/core/app/changes/operations';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { writeNote } from '../../../src/core/app/write';
import { claimJob } from '../../../src/core/review/jobs/claim';
import { createJob, reportJob } from '../../../src/core/review/jobs/operations';
import { NIGHTLY, withHermes } from '../../support/hermes';
import { decideOn } from '../../support/records';
import { writable } from '../../support/writes';

const changedPaths = async (vault) =>
  (await vault.person(listChanges)).sets.flatMap(({ files }) => files.map(({ path }) => path));

it('a job’s own note is no change, however many of its steps a snapshot sees at once', async () => {
  const { vault } = writable({ 'Free/A.md': 'a\n' });
  const codex = vault.as('codex');
  const contract = {
    jobId: 'j',
    intent: 'Tidy',
    allowedActions: ['read_files', 'write_files'],
    plan: ['Do'],
  };
  await codex(createJob, { contract });
  await vault.person(snapshot);
  await decideOn(vault, 'j', 'approve');
  await codex(claimJob, { id: 'j' });
  await codex(writeNote, { target: 'Free/A.md', mode: 'append', text: 'b', job: 'j' });
  await codex(reportJob, { id: 'j', report: { summary: 'Done', checks: ['Read it'] } });
  expect(await changedPaths(vault)).toEqual(['Free/A.md']);
});

it('nor is what an import keeps up to date', async () => {
  const { vault, disk, hermes, importHermes, at } = withHermes();
  for (const [day, memory] of [
    ['12-25', 'One'],
    ['12-26', 'One and two'],
  ]) {
    disk.write('.hermes/memories/MEMORY.md', memory);
    hermes.run(NIGHTLY.id, `${day} 22:15`);
    at(`${day} 22:30`);
    await importHermes();
    await vault.person(snapshot);
  }
  expect(await changedPaths(vault)).toEqual([]);
});
