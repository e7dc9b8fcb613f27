import { expect, it } from 'vitest';
import { HEALTH_RULES } from '../../../src/core/app/health/health-rules';
import { scanHealth } from '../../../src/core/health/check-health';
import { followLog } from '../../../src/core/health/follow-edits';
import { loadRecords } from '../../../src/core/records/load-records';
import { makeVault } from '../../support/vault';

it('names findings by their rule, and after a log entry runs again only rules that check activity alone', async () => {
  let message = 'before';
  const check = () => [{ severity: 'info', path: 'A.md', message, fixes: [] }];
  const rules = {
    ...HEALTH_RULES,
    secret: { checkVault: check, checkActivity: async () => [] },
    stale: { checkActivity: async () => check() },
    orphan: { checkNotes: check },
  };
  const context = await makeVault({ 'A.md': 'a' }).context();
  const scan = await scanHealth(context, await loadRecords(context), rules);
  message = 'after';
  expect((await followLog(scan, context)).report.findings).toMatchObject([
    { rule: 'secret', message: 'before' },
    { rule: 'stale', message: 'after' },
    { rule: 'orphan', message: 'before' },
  ]);
});
