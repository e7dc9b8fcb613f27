import { expect, it } from 'vitest';
import { showHealth } from '../../../src/core/app/health/show-health';
import { verifyNote } from '../../../src/core/health/fixes/verify-note';
import { makeVault } from '../../support/vault';

it('a note without dates that was once marked as still valid stays fresh while it is edited, and no longer', async () => {
  const vault = makeVault({
    'routes.json': { now: { path: 'Now.md', staleAfterDays: 14 } },
    'Now.md': 'Focus',
  });
  const staleAt = async (time) => {
    vault.setNow(time);
    return (await vault.person(showHealth, { rule: 'stale' })).findings.length;
  };
  await vault.person(verifyNote, { path: 'Now.md' });
  vault.write('Now.md', `${vault.read('Now.md')} more`, '2027-03-01T12:00:00Z');
  expect([await staleAt('2027-03-05T12:00:00Z'), await staleAt('2027-04-05T12:00:00Z')]).toEqual([0, 1]);
});
