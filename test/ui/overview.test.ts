// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { applySetup } from '../../src/core/app/setup/operations';
import { showTimeline } from '../../src/core/app/views/timeline';
import { writeNote } from '../../src/core/app/write';
import { readProperties } from '../../src/core/markdown/properties/read-properties';
import { addSchedule } from '../../src/core/monitoring/schedules/add-schedule';
import { finishRun } from '../../src/core/monitoring/schedules/runs/operations';
import { submitHandoff } from '../../src/core/review/handoffs/operations';
import { en } from '../../src/locales/en';
import { textsOf } from '../host/fixture';
import { Menu } from '../host/obsidian';
import { click, closes, eventually, fill, pluginOn, shows, textOf } from '../support/plugin';
import { decideOn, HANDOFF, plannedJob } from '../support/records';
import { makeVault, NOW } from '../support/vault';

const PAGE = '.signoff-overview';
const FILES = {
  'AGENTS.md': '| Agent | Writes | Never |\n|---|---|---|\n| codex | `work` | |\n| hermes | | `work` |\n',
  'routes.json': {
    routes: { work: { path: 'Work', write: 'free' }, people: { path: 'Work/People', write: 'none' } },
  },
  'Work/Plan.md': '[[Gone]] [[An]] [[Idea]]',
  'Work/People/An.md': '[[Plan]]',
  '灵感/Idea.md': 'Tea',
};

function busyVault() {
  const vault = makeVault(FILES);
  vault.setNow(new Date().toISOString());
  return vault;
}

async function open(vault, tab) {
  const host = await pluginOn(vault);
  await click('.signoff-header', 'Open overview');
  await click(`${PAGE} .signoff-tabs`, tab);
  return host;
}

const cellsOf = (selector) =>
  [...document.querySelectorAll(selector)].map((row) => [...row.children].map((cell) => cell.textContent));

describe('the overview', () => {
  it('has one tab, with jobs and handoffs by state, where the person can decide', async () => {
    const vault = busyVault();
    await plannedJob(vault);
    await decideOn(vault, (await plannedJob(vault, { jobId: 'j2' })).id, 'cancel');
    await vault.as('codex')(submitHandoff, { handoff: HANDOFF });
    const host = await open(vault, 'Boards');
    await shows(PAGE, 'Deploy the post');
    expect(textsOf('.signoff-column-head').join()).toBe(
      'Draft0,Waiting for approval1,Queued0,Running0,Ready for review0,Finished1,Submitted1,Deferred0,Accepted0,Finished0',
    );
    await click('.signoff-column', 'Approve');
    await click('.modal', 'Approve');
    await shows(PAGE, 'Queued1');
    await host.runCommand('open-overview');
    expect(host.app.workspace.getLeavesOfType('vault-signoff-overview')).toHaveLength(1);
  });

  it("counts each agent's week, and shows its part of the log", async () => {
    const vault = busyVault();
    const write = (agent, target) =>
      vault.as(agent)(writeNote, { target, mode: 'append', text: 'New', reason: `By ${agent}` });
    await write('codex', 'Work/Plan.md');
    await write('codex', '灵感/Idea.md');
    await write('hermes', 'Work/Plan.md').catch(() => undefined);
    await open(vault, 'Activity');
    await shows('.signoff-data', 'hermes');
    expect(
      cellsOf('.signoff-data tbody tr').map(([name, , ...counts]) => [name, ...counts.slice(0, 3)].join()),
    ).toEqual(['codex,1,1,0', 'hermes,0,0,1']);
    await click('.signoff-data', 'hermes');
    await eventually(() => expect(textsOf(`${PAGE} .signoff-entry-who`)).toEqual(['hermes was refused']));
  });

  it('shows who may write where, and routes a folder that has no route', async () => {
    const vault = busyVault();
    await open(vault, 'Routes');
    await shows('.signoff-data', 'people');
    expect(cellsOf('.signoff-data tbody tr')).toEqual([
      ['work Work', 'May edit', 'hermes · Off limits', '1', '1'],
      ['people Work/People', 'Off limits', '', '1', '0'],
      ['The vault’s root', '1', '0'],
      ['灵感', '1', '0'],
    ]);
    await click(PAGE, 'Add a route for 灵感');
    await fill('.modal select', 'append');
    await click('.modal', 'Save');
    await closes();
    await shows('.signoff-data', '灵感 灵感May add lines');
    await click(PAGE, 'Edit the route people');
    await click('.modal .signoff-actions', 'Remove route');
    await click('.modal-button-container', 'Remove route');
    await closes();
    expect(Object.keys(JSON.parse(vault.read('routes.json')).routes)).toEqual(['work', '灵感']);
  });
});

it('a slot of the timeline shows its worst run, and the next run is ahead of the present', async () => {
  const vault = makeVault();
  await vault.as('hermes')(addSchedule, { name: 'feed', every: '1h' });
  const hour = (count) => Date.parse(NOW) + count * 3_600_000;
  for (const [at, status] of ['ok', 'failed', 'ok'].entries()) {
    vault.setNow(new Date(hour(at + 0.5)).toISOString());
    await vault.as('hermes')(finishRun, { name: 'feed', status });
  }
  const slotsOf = async (period, start) => {
    const { rows, present } = await vault.person(showTimeline, { period, start });
    return rows[0].slots.flatMap(({ run, count, due }, at) =>
      run || due ? `${at - present} ${run?.state ?? 'due'} ${count}` : [],
    );
  };
  expect(await slotsOf('day', hour(2))).toEqual(['-2 ok 1', '-1 failed 1', '0 ok 1', '1 due 0']);
  expect(await slotsOf('week', hour(0))).toEqual(['0 failed 3']);
});

describe('the file menu', () => {
  async function choose(host, path, title) {
    const menu = new Menu();
    host.app.workspace.trigger(
      'file-menu',
      menu,
      host.app.vault.getAbstractFileByPath(path),
      'file-explorer',
    );
    menu.showAtPosition({ x: 0, y: 0 });
    await click('.menu', title);
  }

  it('says who changed just this note, and brings back what it was', async () => {
    const vault = busyVault();
    // The command and the plugin share a history only if they share the disk.
    void vault.root;
    for (const target of ['Work/Plan.md', 'Work/Work/Plan.md'])
      await vault.as('codex')(writeNote, {
        target,
        mode: target === 'Work/Plan.md' ? 'append' : 'create',
        text: 'New',
        reason: `Wrote ${target}`,
      });
    await choose(await pluginOn(vault), 'Work/Plan.md', 'Who changed this note');
    await shows('.signoff-review-list', 'Wrote Work/Plan.md');
    expect(textsOf('.signoff-review-name')).toEqual(['codex', en.reviewTab.firstSeen]);
    await click('.signoff-review-list', en.reviewTab.firstSeen);
    await click('.signoff-review-file', 'Restore');
    await eventually(() => expect(vault.read('Work/Plan.md')).toBe(FILES['Work/Plan.md']));
  });

  it('says what each agent may do in a folder, and why', async () => {
    await choose(await pluginOn(busyVault()), 'Work', 'What may agents do here');
    await shows('.modal', 'is free to write in');
    expect(cellsOf('.modal tr')).toEqual([
      ['codex', 'May edit'],
      [expect.stringMatching(/^hermes.*never writes in work/), 'Off limits'],
      ['Any other agent', 'Must ask'],
    ]);
  });
});

describe('the first run', () => {
  it('shows findings and one next step, and writes nothing', async () => {
    const vault = makeVault({ 'Home.md': '[[Gone]]', 'Lost.md': '' });
    await pluginOn(vault);
    await shows('.signoff-panel', '1 finding in 2 notes');
    expect([textsOf('.signoff-panel .mod-cta'), vault.paths()]).toEqual([
      ['Set up this vault'],
      ['Home.md', 'Lost.md'],
    ]);
  });

  it('on a phone without the map names the Sync setting, and finds the records in their folder', async () => {
    const vault = makeVault();
    await vault.person(applySetup, { preset: 'numbered' });
    const { path } = await plannedJob(vault);
    expect(path).toMatch(/^00 System\//);
    const map = vault.read('routes.json');
    vault.remove('routes.json');
    const before = vault.snapshot();
    const host = await pluginOn(vault, { mobile: true });
    await shows('.signoff-panel', 'Deploy the post');
    expect(textOf('.signoff-callout')).toContain('Sync all other types');
    await host.openNote(path);
    await shows('.signoff-bar', 'Waiting for approval');
    expect(textOf('.signoff-panel') + textOf('.signoff-bar')).not.toContain('Approve');
    await click('.signoff-tabs', 'Log');
    await shows('.signoff-panel', 'hermes created a job');
    expect(vault.snapshot()).toEqual(before);

    await host.app.vault.create('routes.json', map);
    await shows('.signoff-bar', 'Approve');
  });

  it('leaves a base whose tables name only properties that records have', async () => {
    const vault = makeVault({ 'Plan.md': '' });
    await vault.person(applySetup);
    const paths = [
      (await plannedJob(vault)).path,
      (await vault.as('codex')(submitHandoff, { handoff: HANDOFF })).path,
      (await vault.as('codex')(writeNote, { target: 'Plan.md', mode: 'append', text: 'New' })).proposalPath,
    ];
    const { views } = parse(vault.read('Signoff/Records.base'));
    expect(views).toHaveLength(3);
    views.forEach(({ filters, order: [, ...columns] }, at) => {
      const { properties } = readProperties(vault.read(paths[at]));
      expect(filters).toEqual({ and: [`signoff == "${properties.signoff}"`] });
      expect(Object.keys(properties)).toEqual(expect.arrayContaining(columns));
    });
  });
});
