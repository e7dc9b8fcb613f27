import { describe, expect, it } from 'vitest';
import { showHealth } from '../../../../src/core/app/health/show-health';
import { listLog } from '../../../../src/core/app/list-log';
import { applySetup } from '../../../../src/core/app/setup/operations';
import { undo } from '../../../../src/core/app/undo/operations';
import { listInbox } from '../../../../src/core/app/views/operations';
import { writeNote } from '../../../../src/core/app/write';
import { addSchedule } from '../../../../src/core/monitoring/schedules/add-schedule';
import { loadSchedules } from '../../../../src/core/monitoring/schedules/load-schedules';
import { loadRuns, saveRuns } from '../../../../src/core/monitoring/schedules/runs/run-history';
import { loadRecords } from '../../../../src/core/records/load-records';
import { pauseAgents } from '../../../../src/core/writes/config/pause-operations';
import { decideOn, plannedJob } from '../../../support/records';
import { makeVault } from '../../../support/vault';

const NOTES = { path: 'Notes', write: 'free' };
const DROP = { jobId: 'd1', agent: 'codex', intent: 'Ship it', allowedActions: ['deploy'], plan: ['Go'] };

async function setUp(routes, files = {}) {
  const vault = makeVault({
    'routes.json': { routes: { notes: NOTES, ...routes } },
    'Notes/A.md': 'a\n',
    ...files,
  });
  await vault.person(applySetup);
  return vault;
}

const reroute = (vault, routes) => vault.write('routes.json', { routes: { notes: NOTES, ...routes } });
const write = (vault, target, mode, text) => vault.as('codex')(writeNote, { target, mode, text });
const actionsIn = async (vault) => (await vault.person(listLog)).entries.map(({ action }) => action);

function rename(vault, from, to) {
  for (const path of vault.paths(from)) vault.write(to + path.slice(from.length), vault.read(path));
  vault.remove(from);
}

describe('the home', () => {
  const HOME = { signoff: 'System/Signoff' };

  it.each([
    ['its parent is renamed', (vault) => rename(vault, 'System', 'Meta'), 'Meta/Signoff'],
    ['its route is removed', (vault) => reroute(vault, {}), 'System/Signoff'],
    ['its route leads elsewhere', (vault) => reroute(vault, { signoff: 'Other' }), 'System/Signoff'],
    ['the map is missing', (vault) => vault.remove('routes.json'), 'System/Signoff'],
    ['the map is unreadable', (vault) => vault.write('routes.json', '{'), 'System/Signoff'],
  ])('is found with its records, log and pause when %s', async (_, disturb, home) => {
    const vault = await setUp({ ...HOME, jobs: 'System/Jobs' });
    await plannedJob(vault);
    await vault.person(pauseAgents);
    disturb(vault);

    const { control } = await vault.context();
    expect([control.folders.signoff, control.pause.notes.length]).toEqual([home, 1]);
    expect(await vault.person(listInbox)).toEqual(['j1']);
    expect(await actionsIn(vault)).toContain('pause');
  });

  it('keeps new records and undo, is not set up a second time, and has its route reported', async () => {
    const vault = await setUp(HOME);
    const { id } = await write(vault, 'notes:A.md', 'append', 'b');
    rename(vault, 'System', 'Meta');
    await vault.person(applySetup);
    await plannedJob(vault);
    await vault.person(undo, { id });
    expect([vault.paths('System'), vault.read('Notes/A.md')]).toEqual([[], 'a\n']);
    const { findings } = await vault.person(showHealth);
    expect(findings.filter(({ rule }) => rule === 'broken-route')).toMatchObject([
      { suggestion: 'Meta/Signoff' },
    ]);
  });

  it('is read together with the one that an earlier release began after the rename', async () => {
    const vault = await setUp(HOME);
    await plannedJob(vault);
    rename(vault, 'System', 'Meta');
    const begun = makeVault({ 'routes.json': { routes: HOME } });
    await plannedJob(begun, { jobId: 'j2' });
    for (const path of begun.paths('System')) vault.write(path, begun.read(path));
    expect((await vault.person(listInbox)).sort()).toEqual(['j1', 'j2']);
  });

  it('is neither that of a vault inside this one, nor where an agent has put a list', async () => {
    const other = await setUp({});
    const [list] = other.paths('Signoff/drops');
    const vault = makeVault({ 'routes.json': { routes: { notes: NOTES } }, 'AGENTS.md': 'See routes.json.' });
    for (const path of other.paths()) vault.write(`Backup/${path}`, other.read(path));
    await write(vault, `Notes/${list}`, 'create', other.read(list).replace(/^---[^]*?---\n/, ''));
    expect((await vault.context()).control.folders.signoff).toBe('Signoff');
  });
});

describe('a route that lets agents write, and has one of the product’s names', () => {
  const STORES = ['jobs', 'handoffs', 'proposals', 'schedules', 'logs'];
  const routesWith = (mode) =>
    Object.fromEntries(STORES.map((name) => [name, { path: `My ${name}`, write: mode }]));

  /** An earlier release kept its files in the routed folders whatever their rule, as this one does under `propose`. */
  async function used() {
    const vault = await setUp(routesWith('propose'));
    await plannedJob(vault);
    const proposal = await write(vault, 'Loose.md', 'create', 'x');
    await vault.as('cron')(addSchedule, { name: 'Digest', cron: '0 8 * * *' });
    const [stored] = (await loadSchedules(await vault.context())).schedules;
    const run = {
      id: 'r1',
      by: 'cron',
      timing: '',
      checked: [],
      untouched: [],
      startedAt: 1e12,
      finishedAt: 1e12,
      outcome: 'ok',
      output: '',
      writes: [],
      unlogged: [],
    };
    await saveRuns(await vault.context(), stored, [run]);
    reroute(vault, routesWith('free'));
    return { vault, proposal };
  }

  it.each(STORES)('%s is the person’s folder', async (name) => {
    const vault = await setUp(routesWith('free'), {
      [`My ${name}/Mine.md`]: 'a\n',
      [`My ${name}/data.json`]: '[1]',
    });
    expect(await write(vault, `${name}:Mine.md`, 'append', 'b')).toMatchObject({ outcome: 'written' });
    await plannedJob(vault);
    await vault.as('cron')(addSchedule, { name: 'Digest', cron: '0 8 * * *' });
    expect(vault.paths().filter((path) => path.startsWith('My '))).toHaveLength(2);
    const { problems, left } = await loadRecords(await vault.context());
    // Agents may leave handoffs in such a folder, so its files are named.
    expect([problems, left.length]).toEqual([[], name === 'handoffs' ? 2 : 0]);
  });

  it('still shows all that is stored there, and lets the person decide it', async () => {
    const { vault, proposal } = await used();
    expect((await vault.person(listInbox)).sort()).toEqual(['j1', proposal.id]);
    expect(await actionsIn(vault)).toContain('schedule.add');
    const context = await vault.context();
    const [schedule] = (await loadSchedules(context)).schedules;
    expect(await loadRuns(context, schedule)).toMatchObject([{ id: 'r1' }]);
    await decideOn(vault, proposal.id, 'approve');
    expect(await vault.person(listInbox)).toEqual(['j1']);
  });

  it('lets no agent change what is stored there, even with its properties damaged', async () => {
    const { vault } = await used();
    vault.write('My schedules/By hand.md', '---\ncron: 0 9 * * *\n---\n');
    vault.edit(vault.paths('My jobs')[0], (text) => text.replace('\n---\n', '\n[\n---\n'));
    const stored = vault.paths().filter((path) => path.startsWith('My '));
    expect(stored.length).toBeGreaterThan(5);
    for (const path of stored)
      await expect(write(vault, path, 'append', 'x'), path).rejects.toMatchObject({ code: 'refused' });
  });

  it('believes no record, log, run or schedule that an agent writes there', async () => {
    const { vault } = await used();
    const copy = (folder, to, change) =>
      write(vault, to, 'create', change(vault.read(vault.paths(folder)[0]).replace(/^---[^]*?\n---\n/, '')));
    await copy('My jobs', 'jobs:j9.md', (text) => text.replaceAll('j1', 'j9'));
    await copy('My logs', 'logs:2026-12-25.md', (text) => text.replace(/\bid `\w+`/g, 'id `forged00`'));
    const oldRun = '- 2026-12-25T10:00:00Z **ok** · by `cron` · id `r8`\n';
    await write(vault, 'schedules:runs/digest/2026-12-25 0001 device01.md', 'create', oldRun);
    const lines = vault.paths('My logs').flatMap((path) => vault.read(path).split('\n'));
    const run = lines.find((line) => line.includes('**run.record**'));
    await write(vault, 'logs:2026-12-25 runs.md', 'create', run.replace('`r1`', '`r9`'));
    await expect(write(vault, 'schedules:New.md', 'create', '---\nevery: 1h\n---\n')).rejects.toThrow(
      'schedule',
    );

    const context = await vault.context();
    expect(vault.read('My logs/2026-12-25.md')).toContain('forged00');
    expect((await loadRecords(context)).records.map(({ id }) => id)).not.toContain('j9');
    expect((await vault.person(listLog)).entries.map(({ id }) => id)).not.toContain('forged00');
    expect(await loadRuns(context, (await loadSchedules(context)).schedules[0])).toHaveLength(1);
  });

  it('goes on taking in drops if set-up watched it, and puts the note beside the file', async () => {
    const { vault } = await used();
    vault.write('My jobs/drop.json', DROP);
    vault.write('My jobs/salaries.json', { acme: 1 });
    vault.write('My jobs/Acme.md', '# Acme\n');
    expect(await loadRecords(await vault.context())).toMatchObject({ problems: [], left: [] });
    await decideOn(vault, 'd1', 'approve');
    expect(vault.paths('My jobs')).toContain('My jobs/Ship it (job d1).md');
  });
});

it('in a logs folder that holds the product’s log, only that log is closed to agents', async () => {
  const vault = await setUp({ logs: 'Logs' }, { 'Logs/2026-12/Trip.md': 'a\n' });
  expect(await write(vault, 'logs:2026-12/Trip.md', 'append', 'b')).toMatchObject({ outcome: 'proposed' });
  await expect(write(vault, 'logs:2026-12/2026-12-31 person device01.md', 'create', 'x')).rejects.toThrow(
    'own commands',
  );
});
