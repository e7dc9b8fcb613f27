import { expect, it } from 'vitest';
import { showContext } from '../../../src/core/app/agent-context/operations';
import { loadRecords } from '../../../src/core/records/load-records';
import { submitHandoff } from '../../../src/core/review/handoffs/operations';
import { showJob } from '../../../src/core/review/jobs/operations';
import { decideOn, HANDOFF, plannedJob } from '../../support/records';
import { goOffline, SYNCS } from '../../support/two-devices';
import { makeVault } from '../../support/vault';

const LATER = '2027-01-10T00:00:00Z';
const omitOld = ['cancelled', 'accepted'];

async function statusesIn(vault) {
  return (await loadRecords(await vault.context(), { omitOld })).records.map(({ status }) => status);
}

it('leaves out what has long been settled, but no handoff whose facts wait', async () => {
  const vault = makeVault();
  await decideOn(vault, (await plannedJob(vault)).id, 'cancel');
  for (const facts of [[], [{ key: 'a', value: 'b' }]])
    await decideOn(
      vault,
      (await vault.as('codex')(submitHandoff, { handoff: { ...HANDOFF, facts } })).id,
      'approve',
    );
  expect(await statusesIn(vault)).toEqual(['cancelled', 'accepted', 'accepted']);
  vault.setNow(LATER);
  expect(await statusesIn(vault)).toEqual(['accepted']);
});

it.each(Object.entries(SYNCS))('leaves out no fork from %s', async (_, resolve) => {
  const desk = makeVault();
  const { id } = await plannedJob(desk);
  const { phone, sync } = goOffline(desk, { resolve, skewHours: 0 });
  await decideOn(desk, id, 'approve');
  await decideOn(phone, id, 'cancel');
  sync();
  desk.setNow(LATER);
  expect(await statusesIn(desk)).toEqual(['conflicted']);
});

it('a domain that only an old handoff makes known is still judged by itself', async () => {
  const table = '| Key | Fact | Domain | Source |\n|---|---|---|---|\n| a | b | site | [[Gone]] |\n';
  const vault = makeVault({ 'CANONICAL_STATE.md': table });
  const { id } = await vault.as('codex')(submitHandoff, { handoff: { ...HANDOFF, domains: ['mail'] } });
  await decideOn(vault, id, 'approve');
  vault.setNow(LATER);
  const heldIn = async (domain) => {
    await decideOn(vault, (await plannedJob(vault, { jobId: domain, domains: [domain] })).id, 'approve');
    return (await vault.person(showJob, { id: domain })).heldBecause;
  };
  expect([await heldIn('mail'), await heldIn('made-up')]).toEqual([null, expect.stringContaining('site')]);
  expect((await vault.as('codex')(showContext, {})).text.match(/^- (mail|made-up) \(.*?\)/gm).sort()).toEqual(
    ['- made-up (the gate holds it)', '- mail (you can claim it)'],
  );
});

it('the context tells of an old accepted handoff that an edit has reopened', async () => {
  const vault = makeVault();
  const { id, path } = await vault.as('codex')(submitHandoff, { handoff: { ...HANDOFF, facts: [] } });
  await decideOn(vault, id, 'approve');
  vault.setNow(LATER);
  vault.write(path, vault.read(path).replace('"rollback": "', '"rollback": "Do not '));
  expect((await vault.as('codex')(showContext, {})).text).toMatch(
    new RegExp(`^- ${id}: .* — submitted`, 'm'),
  );
});
