// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { showHandoff, submitHandoff } from '../../src/core/review/handoffs/operations';
import { showJob } from '../../src/core/review/jobs/operations';
import { click, closes, eventually, fill, pluginOn, shows, textOf } from '../support/plugin';
import { decideOn, HANDOFF, plannedJob } from '../support/records';
import { makeVault } from '../support/vault';

const DASHBOARD = '.signoff-dashboard';

async function waitingJob(contract) {
  const vault = makeVault();
  const { path } = await plannedJob(vault, contract);
  return { vault, path, job: () => vault.person(showJob, { id: 'j1' }) };
}

describe('deciding', () => {
  it('in the dashboard shows the payload, not the readable sections, and never focuses the button', async () => {
    const { vault, path, job } = await waitingJob({ note: 'An extra field' });
    vault.edit(path, (text) => text.replace('1. Upload', '1. Something harmless'));
    await pluginOn(vault);
    await click(DASHBOARD, 'Approve');
    await shows('.modal', 'Upload');
    expect(textOf('.modal')).toMatch(/High risk: it includes “Deploy”.*note: An extra field/);
    expect([textOf('.modal').includes('harmless'), document.activeElement.tagName]).toEqual([false, 'DIV']);
    await click('.modal', 'Approve');
    await shows(DASHBOARD, 'Nothing needs you');
    expect((await job()).trail.at(-1)).toMatchObject({ by: 'person', action: 'approve' });
  });

  it.each(['live-preview', 'reading'])("in the note's bar works in %s, and the bar follows", async (mode) => {
    const { vault, path, job } = await waitingJob();
    const host = await pluginOn(vault, { userEnabled: false });
    await host.openNote(path, mode);
    await click('.signoff-bar', 'Reject');
    await fill('.modal textarea', 'Not today');
    await click('.modal', 'Reject');
    await shows('.signoff-bar', 'Rejected');
    expect((await job()).trail.at(-1).why).toBe('Not today');
  });

  it('from the palette walks the queue, riskiest first', async () => {
    const vault = makeVault();
    const { id } = await vault.as('codex')(submitHandoff, { handoff: HANDOFF });
    await plannedJob(vault);
    const host = await pluginOn(vault, { userEnabled: false });
    await host.runCommand('review-next');
    await shows('.modal', 'Review job (1 of 2)');
    await click('.modal', 'Skip');
    await shows('.modal', 'Review handoff (2 of 2)');
    await click('.modal', 'Defer');
    await closes();
    expect((await vault.person(showHandoff, { id })).status).toBe('deferred');
  });

  it('approves nothing that changed under the open dialog, and shows the change', async () => {
    const { vault, path, job } = await waitingJob();
    await pluginOn(vault);
    await click(DASHBOARD, 'Approve');
    await shows('.modal', 'Upload');
    vault.edit(path, (text) => text.replace('"Upload"', '"Wipe the disk"'));
    await click('.modal', 'Approve');
    await shows('.modal', 'changed while you were looking');
    expect([textOf('.modal').includes('Wipe the disk'), (await job()).status]).toEqual([
      true,
      'waiting_approval',
    ]);
  });

  it('offers no approval for what only a person may do', async () => {
    await pluginOn((await waitingJob({ allowedActions: ['payment'] })).vault);
    await shows(DASHBOARD, 'A person has to do it');
    expect(textOf('.signoff-item .signoff-actions')).toBe('Reject');
  });

  it("draws an agent's HTML as text", async () => {
    await pluginOn((await waitingJob({ intent: '<img src=x>' })).vault);
    await click(DASHBOARD, 'Approve');
    await shows('.modal', '<img src=x>');
    expect(document.querySelector('.signoff img')).toBeNull();
  });
});

describe('a record in doubt', () => {
  it.each([
    ['Confirm', 'queued'],
    ['Revert', 'waiting_approval'],
  ])('with a status changed by hand is settled by %s', async (button, status) => {
    const { vault, path, job } = await waitingJob();
    vault.edit(path, (text) => text.replace('status: waiting_approval', 'status: queued'));
    await pluginOn(vault);
    await click(DASHBOARD, button);
    if (button === 'Confirm') await click('.modal', 'Approve');
    await eventually(async () => expect(await job()).toMatchObject({ status, changedByHand: false }));
  });

  it('after a fork is settled by picking a side', async () => {
    const { vault, path, job } = await waitingJob();
    const phone = makeVault(vault.snapshot(), { device: 'device02' });
    await decideOn(vault, 'j1', 'approve');
    await decideOn(phone, 'j1', 'reject');
    vault.write(path.replace('.md', ' 2.md'), phone.read(path));
    await pluginOn(vault);
    await click(DASHBOARD, 'Pick a side');
    await shows('.modal', 'elsewhere');
    [...document.querySelectorAll('.signoff-side')]
      .find((side) => side.textContent.includes('You: rejected'))
      .querySelector('button')
      .click();
    await closes();
    expect((await job()).status).toBe('cancelled');
  });

  it('has no buttons in a copy outside its route', async () => {
    const { vault, path } = await waitingJob();
    vault.write('Copy.md', vault.read(path));
    await (await pluginOn(vault, { userEnabled: false })).openNote('Copy.md');
    await shows('.signoff-bar', 'nothing to decide here');
    expect(document.querySelector('.signoff-bar button')).toBeNull();
  });
});
