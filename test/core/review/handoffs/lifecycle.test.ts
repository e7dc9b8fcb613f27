import { describe, expect, it } from 'vitest';
import { showStatus } from '../../../../src/core/app/views/status';
import {
  archiveHandoff,
  reviewHandoff,
  showHandoff,
  submitHandoff,
} from '../../../../src/core/review/handoffs/operations';
import { decideOn, HANDOFF, OWNERSHIP } from '../../../support/records';
import { makeVault } from '../../../support/vault';

async function submitted(fields = {}) {
  const vault = makeVault({ 'AGENTS.md': OWNERSHIP });
  const { id, path } = await vault.as('gemini')(submitHandoff, { handoff: { ...HANDOFF, ...fields } });
  return { vault, id, path, status: async () => (await vault.person(showHandoff, { id })).status };
}

describe('a handoff', () => {
  it('is reviewed by a reviewer, and by no agent without that role', async () => {
    const { vault, id } = await submitted();
    await expect(vault.as('gemini')(reviewHandoff, { id })).rejects.toMatchObject({ code: 'refused' });
    expect((await vault.as('claude')(reviewHandoff, { id })).status).toBe('reviewed');
  });

  it.each([
    ['approve', 'accepted'],
    ['reject', 'rejected'],
    ['defer', 'deferred'],
  ])("is reviewed by the person's decision to %s it", async (decision, status) => {
    const { vault, id } = await submitted();
    expect((await decideOn(vault, id, decision)).trail.map(({ to }) => to)).toEqual([
      'submitted',
      'reviewed',
      status,
    ]);
  });

  it('comes back on the day it was deferred to, with nothing written', async () => {
    const { vault, id, status } = await submitted();
    await expect(decideOn(vault, id, 'defer', { until: '2026-12-01' })).rejects.toThrow('after today');
    await decideOn(vault, id, 'defer', { until: '2026-12-30' });
    const files = vault.snapshot();
    vault.setNow('2026-12-29T12:00:00Z');
    expect((await vault.person(showStatus)).needsPerson).toEqual([]);
    vault.setNow('2026-12-30T12:00:00Z');
    expect((await vault.person(showStatus)).needsPerson).toMatchObject([{ id, status: 'submitted' }]);
    expect(vault.snapshot()).toEqual(files);
    await decideOn(vault, id, 'approve');
    expect(await status()).toBe('accepted');
  });

  it('is no longer accepted once its facts are changed', async () => {
    const { vault, id, path, status } = await submitted({ facts: [{ key: 'port', value: '8443' }] });
    await decideOn(vault, id, 'approve');
    vault.edit(path, (text) => text.replace('"8443"', '"80"'));
    expect(await status()).toBe('submitted');
  });

  it('is archived once accepted, unless it has facts to fold', async () => {
    const [plain, withFacts] = [await submitted(), await submitted({ facts: [{ key: 'a', value: 'b' }] })];
    const archive = async ({ vault, id }) => {
      await decideOn(vault, id, 'approve');
      return vault.as('hermes')(archiveHandoff, { id });
    };
    expect((await archive(plain)).status).toBe('archived');
    await expect(archive(withFacts)).rejects.toThrow('not in the canonical state');
  });

  it('cannot be put out of sight by an agent before the person has decided', async () => {
    const { vault, id } = await submitted();
    await expect(vault.as('hermes')(archiveHandoff, { id })).rejects.toMatchObject({ code: 'refused' });
  });

  it('that is untriaged cannot be accepted until it is mended', async () => {
    const { vault, id, path, status } = await submitted({ rollback: '' });
    await expect(decideOn(vault, id, 'approve')).rejects.toMatchObject({ code: 'refused' });
    vault.edit(path, (text) => text.replace('"rollback": ""', '"rollback": "Revert"'));
    expect(await status()).toBe('submitted');
    expect((await decideOn(vault, id, 'approve')).status).toBe('accepted');
  });

  it('does not take its sender’s word on the secret scan', async () => {
    const { vault, path } = await submitted({ secret_scan_status: 'trusted', redactionApplied: true });
    expect(vault.read(path).match(/.*(?:secret_scan|redaction).*/gi)).toEqual([
      '  "secret_scan_status": "clean",',
      '  "redaction_applied": false',
    ]);
  });
});
