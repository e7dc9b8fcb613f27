import { expect, it } from 'vitest';
import { checkToolChange } from '../../../../src/core/app/hooks/check-tool-change';
import { runningJob } from '../../../support/records';
import { writable } from '../../../support/writes';

it("a file tool may drop a job, but not a copy of an approved job's note", async () => {
  const { vault } = writable();
  await runningJob(vault);
  const [note] = vault.paths('Signoff/jobs');
  const context = await vault.context('codex');
  const create = (name, text) =>
    checkToolChange(context, { path: `Signoff/jobs/${name}`, edits: [{ kind: 'write', text }] });
  expect(await create('new.md', '## Intent\nDeploy')).toBeUndefined();
  await expect(create('copy.md', vault.read(note))).rejects.toThrow(/holds a record's trail/);
});
