// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { listLog } from '../../src/core/app/list-log';
import { relayDecision } from '../../src/core/review/decisions/relay';
import { showJob } from '../../src/core/review/jobs/operations';
import { factVault, HEADER, row } from '../support/facts';
import { click, closes, eventually, fill, pluginOn, shows, textOf } from '../support/plugin';
import { decideOn, plannedJob, runningJob } from '../support/records';
import { scheduled } from '../support/schedules';
import { CLOSED_FOLDERS, MAP, writable } from '../support/writes';

const DASHBOARD = '.signoff-dashboard';
const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString();
const jobIn = (vault) => vault.person(showJob, { id: 'j1' });

describe('the dashboard', () => {
  it('pauses agents with one click, and resumes them with another', async () => {
    const { vault, write } = writable();
    await pluginOn(vault);
    await click(DASHBOARD, 'Pause all agents');
    await shows(DASHBOARD, 'Agents are paused');
    await expect(write('Free/a', 'create', 'a')).rejects.toThrow('paused');
    await click('.signoff-callout', 'Resume');
    await eventually(() => expect(textOf(DASHBOARD)).not.toContain('Agents are paused'));
    expect((await write('Free/a', 'create', 'a')).outcome).toBe('written');
  });

  it('shows a job whose lease has run out as stuck, to be retried', async () => {
    const { vault } = writable(CLOSED_FOLDERS);
    vault.setNow(hoursAgo(2));
    await runningJob(vault);
    await pluginOn(vault);
    await shows(DASHBOARD, 'Stuck');
    await click(DASHBOARD, 'Retry');
    await click('.modal', 'Retry');
    await closes();
    expect((await jobIn(vault)).status).toBe('queued');
  });

  it('brings a job that the gate holds to the Inbox, and overrides only with a reason', async () => {
    const vault = factVault(HEADER + row({ source: 'Gone.md' }));
    await plannedJob(vault);
    await decideOn(vault, 'j1', 'approve');
    await pluginOn(vault);
    await shows(DASHBOARD, 'Held by the gate');
    await click(DASHBOARD, 'Override');
    await click('.modal', 'Override');
    await shows('.modal', 'Say why');
    await fill('.modal textarea', 'It moved');
    await click('.modal', 'Override');
    await shows(DASHBOARD, 'Nothing needs you');
    expect(await jobIn(vault)).toMatchObject({ status: 'queued', heldBecause: null });
  });

  it('overrides the gate along with an approval', async () => {
    const vault = factVault(HEADER + row({ source: 'Gone.md' }));
    await plannedJob(vault);
    await pluginOn(vault);
    await click(DASHBOARD, 'Approve');
    await click('.modal', 'Override the gate');
    await fill('.modal textarea', 'Urgent');
    await click('.modal', 'Approve');
    await closes();
    expect((await jobIn(vault)).trail.slice(-2).map(({ action }) => action)).toEqual(['approve', 'override']);
  });

  it('marks a relayed decision among the jobs and in the log', async () => {
    const { vault } = writable({ 'routes.json': { ...MAP, policy: { relay: { hermes: ['job'] } } } });
    const { hash } = await plannedJob(vault, { allowedActions: ['write_files'] });
    await vault.as('hermes')(relayDecision, { id: 'j1', decision: 'approve', hash });
    await pluginOn(vault);
    await click('.signoff-tabs', 'Jobs');
    await shows('.signoff-item-meta', 'Relayed by hermes');
    await click('.signoff-tabs', 'Log');
    await shows('.signoff-entry', 'You approved Relayed by hermes');
  });

  it('names a failing schedule and where to look, opens its runs, and takes an acknowledgement', async () => {
    const { vault, write, add, start, finish } = scheduled(CLOSED_FOLDERS);
    vault.setNow(hoursAgo(2));
    await add('nightly', { every: '1d', expects: ['free'], state_class: '日记' });
    await write('Free/a', 'create', 'a', { run: (await start('nightly')).id });
    await finish('nightly', { summary: 'Tidied' });
    await start('nightly');
    await finish('nightly');
    await pluginOn(vault);
    await shows('.signoff-summary', '1 needs you1 schedule failing');
    await shows(DASHBOARD, 'Said ok, but did not change free. Check the job first.');
    await click(DASHBOARD, 'Acknowledge');
    await shows('.signoff-summary', 'Nothing needs you');
    expect((await vault.person(listLog, { limit: 1 })).entries[0].action).toBe('schedule.acknowledge');

    await click('.signoff-tabs', 'Schedules');
    await shows('.signoff-group', '日记1nightlyUnverifiedEvery day · cron');
    await click('.signoff-runs', 'OK');
    await shows('.signoff-output', 'Tidied');
    await shows('.modal', 'WroteFree/a.mdShow its changes');
  });
});
