import { describe, expect, it } from 'vitest';
import { showHealth } from '../../src/core/app/health/show-health';
import { listLog } from '../../src/core/app/list-log';
import { undo } from '../../src/core/app/undo/operations';
import { listInbox, openReview } from '../../src/core/app/views/operations';
import { writeNote } from '../../src/core/app/write';
import { pickSide } from '../../src/core/review/decisions/operations';
import { claimJob } from '../../src/core/review/jobs/claim';
import { reportJob } from '../../src/core/review/jobs/operations';
import { decideOn, plannedJob } from '../support/records';
import { goOffline, SYNCS } from '../support/two-devices';
import { makeVault } from '../support/vault';

const NOTE = '# Plan\n\nOne\n';
const rowOf = async (device, id) => (await device.person(openReview, { id })).row;
const sideWith = ({ integrityProblem }, isIt) =>
  integrityProblem.sides.find((side) => side.some(isIt)).at(-1).id;
const logged = async (device, action) =>
  (await device.person(listLog, { limit: 100 })).entries.filter((entry) => entry.action === action);

const cases = Object.entries(SYNCS).flatMap(([name, resolve]) =>
  [-30, 0, 30].map((skewHours) => ({ name, resolve, skewHours })),
);

describe.each(cases)('after $name, with a clock $skewHours hours off', (how) => {
  async function proposed() {
    const desk = makeVault({ 'Plan.md': NOTE });
    const { id } = await desk.as('codex')(writeNote, { target: 'Plan.md', mode: 'append', text: 'Two' });
    return { desk, id, ...goOffline(desk, how) };
  }

  async function expectShown(devices, id, words) {
    for (const device of devices) {
      expect(await device.person(listInbox)).toEqual([id]);
      expect(await rowOf(device, id)).toMatchObject({
        status: 'conflicted',
        remark: expect.stringContaining(words),
      });
      const { findings } = await device.person(showHealth, { rule: 'sync-conflict' });
      expect(findings.find(({ severity }) => severity === 'error').message).toContain(words);
    }
  }

  async function expectSettled(devices, id, status) {
    for (const device of devices) {
      expect(await rowOf(device, id)).toMatchObject({ status, integrityProblem: undefined });
      expect(await device.person(listInbox)).toEqual([]);
    }
  }

  it('a proposal that was applied on both says so', async () => {
    const { desk, phone, id, sync } = await proposed();
    for (const device of [desk, phone]) await decideOn(device, id, 'approve');
    sync();
    await expectShown([desk, phone], id, 'applied on both, so check that Plan.md');
    expect(await logged(phone, 'write')).toHaveLength(2);

    await phone.person(pickSide, { id, keep: sideWith(await rowOf(phone, id), () => true) });
    sync();
    await expectSettled([desk, phone], id, 'applied');
    expect(desk.read('Plan.md')).toBe(`${NOTE}Two\n`);
  });

  it('a yes and a no are both kept, and the no can be carried through', async () => {
    const { desk, phone, id, sync } = await proposed();
    await decideOn(desk, id, 'approve', { reason: 'Looks right' });
    await decideOn(phone, id, 'reject', { reason: 'Not this week' });
    sync();
    await expectShown([desk, phone], id, 'Plan.md has the change');
    const row = await rowOf(desk, id);
    expect(
      row.integrityProblem.sides
        .flat()
        .map(({ why }) => why)
        .sort(),
    ).toEqual(['Looks right', 'Not this week']);

    await desk.person(pickSide, { id, keep: sideWith(row, ({ action }) => action === 'reject') });
    await desk.person(undo, { id });
    sync();
    await expectSettled([desk, phone], id, 'rejected');
    expect(phone.read('Plan.md')).toBe(NOTE);
    expect(phone.read(row.path)).toMatch(/Looks right[^]*Not this week|Not this week[^]*Looks right/);
  });

  it('a job that both claimed stops, and goes on with the executor that the person keeps', async () => {
    const desk = makeVault();
    const { id } = await plannedJob(desk, { allowedActions: ['run_tests'] });
    const { phone, sync } = goOffline(desk, how);
    await desk.as('codex')(claimJob, { id });
    await phone.as('claude')(claimJob, { id });
    sync();
    await expectShown([desk, phone], id, 'claimed on both (claude, codex)');
    const report = (device, agent) =>
      device.as(agent)(reportJob, { id, report: { summary: 'Done', checks: ['Passed'] } });
    await expect(report(desk, 'codex')).rejects.toThrow('two devices');
    expect(await logged(desk, 'job.claim')).toHaveLength(2);

    await phone.person(pickSide, { id, keep: sideWith(await rowOf(phone, id), ({ by }) => by === 'codex') });
    sync();
    await expect(report(phone, 'claude')).rejects.toThrow('codex');
    expect((await report(desk, 'codex')).status).toBe('review');
  });

  it('work on different records raises no alarm', async () => {
    const { desk, phone, id, sync } = await proposed();
    await decideOn(phone, id, 'approve');
    await plannedJob(desk, { allowedActions: ['run_tests'] });
    sync();
    await expectSettled([desk, phone], id, 'applied');
    expect((await desk.person(showHealth)).findings.map(({ rule }) => rule)).toEqual(['orphan']);
  });
});
