import { describe, expect, it } from 'vitest';
import { pickSide } from '../../../src/core/review/decisions/operations';
import { claimJob } from '../../../src/core/review/jobs/claim';
import { createJob, listJobs, planJob, showJob } from '../../../src/core/review/jobs/operations';
import { decideOn, plannedJob } from '../../support/records';
import { makeVault } from '../../support/vault';

const id = 'j1';
const copyOf = (path) => path.replace('.md', ' (Conflicted copy phone 202612251000).md');
const otherDevice = (vault) => makeVault(vault.snapshot(), { device: 'device02' });
const lastEventOf = async (vault) => (await vault.person(showJob, { id })).trail.at(-1).id;

/** As a line merge leaves it: both versions of the status, and both ends of the trail. */
function mergeLines(ours, theirs) {
  const status = theirs.match(/^signoff_status.*\n/m)[0];
  const events = theirs.split('\n').filter((line) => line.includes(' · id ') && !ours.includes(line));
  return `${ours.replace(/^signoff_status.*\n/m, (line) => line + status)}${events.join('\n')}\n`;
}

async function decidedOnBoth() {
  const desk = makeVault();
  const { path } = await plannedJob(desk);
  const phone = otherDevice(desk);
  await decideOn(desk, id, 'approve');
  await decideOn(phone, id, 'reject');
  return { desk, phone, path, approval: await lastEventOf(desk), rejection: await lastEventOf(phone) };
}

describe('after a sync', () => {
  it('order comes from parents, whatever the clocks and the lines say, and doubled lines count once', async () => {
    const vault = makeVault();
    const { path } = await plannedJob(vault);
    vault.setNow('2020-01-01T00:00:00Z');
    await decideOn(vault, id, 'approve');
    const [head, trail] = vault.read(path).split('## Trail\n\n');
    vault.write(path, `${head}## Trail\n\n${trail.trim().split('\n').reverse().join('\n')}\n${trail}`);
    expect((await vault.person(showJob, { id })).trail.map(({ action }) => action)).toEqual([
      'create',
      'plan',
      'hold',
      'approve',
    ]);
  });

  it('a copy that is further on is read with the original, and is no second job', async () => {
    const desk = makeVault();
    const { path } = await desk.as('a')(createJob, {
      contract: { jobId: id, intent: 'x', allowedActions: ['run_tests'] },
    });
    const phone = otherDevice(desk);
    await phone.as('a')(planJob, { id, plan: { plan: ['Test'] } });
    desk.write(copyOf(path), phone.read(path));
    expect((await desk.person(listJobs)).jobs).toMatchObject([
      { path, status: 'queued', changedByHand: false },
    ]);

    await desk.as('codex')(claimJob, { id });
    desk.remove(copyOf(path));
    expect(await desk.person(showJob, { id })).toMatchObject({ status: 'running', plan: { plan: ['Test'] } });
  });

  it.each([
    ['a conflict copy', (desk, phone, path) => desk.write(copyOf(path), phone.read(path))],
    ['a line merge', (desk, phone, path) => desk.edit(path, (text) => mergeLines(text, phone.read(path)))],
  ])('two decisions in %s grant nothing until the person picks one', async (_, sync) => {
    for (const [side, status] of [
      ['approval', 'queued'],
      ['rejection', 'cancelled'],
    ]) {
      const { desk, phone, path, ...sides } = await decidedOnBoth();
      sync(desk, phone, path);
      expect((await desk.person(showJob, { id })).status).toBe('conflicted');
      await expect(desk.as('codex')(claimJob, { id })).rejects.toThrow('two devices');
      await expect(decideOn(desk, id, 'approve')).rejects.toThrow('two devices');

      await desk.person(pickSide, { id, keep: sides[side] });
      expect(await desk.person(showJob, { id })).toMatchObject({ status, changedByHand: false });
      expect(desk.read(path).match(/^signoff_status.*/gm)).toEqual([`signoff_status: ${status}`]);
    }
  });

  it('opposite picks on two devices are a conflict again', async () => {
    const { desk, phone, path, approval, rejection } = await decidedOnBoth();
    desk.write(copyOf(path), phone.read(path));
    const synced = otherDevice(desk);
    await desk.person(pickSide, { id, keep: approval });
    await synced.person(pickSide, { id, keep: rejection });
    desk.write(copyOf(path), synced.read(path));
    expect((await desk.person(showJob, { id })).status).toBe('conflicted');
  });

  it('picking a side brings its plan with it', async () => {
    const desk = makeVault();
    const { path } = await desk.as('a')(createJob, { contract: { jobId: id, intent: 'x' } });
    const phone = otherDevice(desk);
    await desk.as('a')(planJob, { id, plan: { plan: ['Ours'] } });
    await phone.as('b')(planJob, { id, plan: { plan: ['Theirs'] } });
    desk.write(copyOf(path), phone.read(path));
    await desk.person(pickSide, { id, keep: await lastEventOf(phone) });
    desk.remove(copyOf(path));
    expect((await desk.person(showJob, { id })).plan).toEqual({ plan: ['Theirs'] });
  });
});
