import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { applySetup } from '../../../src/core/app/setup/operations';
import { repointRoute } from '../../../src/core/health/fixes/repoint-route';
import { listJobs } from '../../../src/core/review/jobs/operations';
import { plannedJob } from '../../support/records';
import { makeVault } from '../../support/vault';
import { findingsOf } from './findings';

it("renaming the product's folder is noticed, and one step brings the records back", async () => {
  const vault = makeVault({ 'Notes/a.md': '' });
  await vault.person(applySetup);
  await plannedJob(vault);
  renameSync(join(vault.root, 'Signoff'), join(vault.root, '90 Signoff'));
  const [{ fixes }] = await findingsOf('broken-route', vault);
  await vault.person(repointRoute, fixes[0]);
  expect([(await vault.person(listJobs)).jobs.length, await findingsOf('broken-route', vault)]).toEqual([
    1,
    [],
  ]);
});
