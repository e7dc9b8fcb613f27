import { describe, expect, it } from 'vitest';
import { listChanges } from '../../../../src/core/app/changes/operations';
import { snapshot } from '../../../../src/core/app/changes/snapshot';
import { showHealth } from '../../../../src/core/app/health/show-health';
import { applySetup, previewSetup } from '../../../../src/core/app/setup/operations';
import { listInbox } from '../../../../src/core/app/views/operations';
import { showStatus } from '../../../../src/core/app/views/status';
import { writeNote } from '../../../../src/core/app/write';
import { MEMORY_KINDS, remember } from '../../../../src/core/assistant/memory/remember';
import { addRecipe } from '../../../../src/core/assistant/routines/add-recipe';
import { RECIPE_NAMES } from '../../../../src/core/assistant/routines/recipes';
import { rightsAt } from '../../../../src/core/vault/config/rights';
import { removeRoute, saveRoute } from '../../../../src/core/writes/config/route-operations';
import { HANDOFF } from '../../../support/records';
import { makeVault } from '../../../support/vault';

const routesIn = async (vault) =>
  Object.fromEntries(
    (await vault.context()).control.routes.map(({ name, path, write }) => [name, `${path} ${write}`]),
  );

async function setUp(files, choice = {}) {
  const vault = makeVault(files);
  await vault.person(applySetup, choice);
  return vault;
}

describe('after set-up', () => {
  it('every kind is remembered and every recipe can write, and nothing is made before that', async () => {
    const vault = await setUp({ 'Notes/a.md': 'Text' });
    expect(vault.paths().filter((path) => !path.startsWith('Signoff/'))).toEqual([
      'AGENTS.md',
      'Notes/a.md',
      'routes.json',
    ]);
    expect((await vault.person(showHealth)).findings.filter(({ rule }) => rule === 'broken-route')).toEqual(
      [],
    );
    const map = vault.read('routes.json');
    const hermes = vault.as('hermes');
    for (const kind of [...MEMORY_KINDS, 'idea'])
      expect([kind, (await hermes(remember, { kind, text: `A ${kind}` })).outcome]).toEqual([
        kind,
        'written',
      ]);
    for (const recipe of RECIPE_NAMES) expect((await hermes(addRecipe, { recipe })).closedRoutes).toEqual([]);
    expect(vault.read('routes.json')).toBe(map);
  });

  it('a place that was renamed before its first use is still reported', async () => {
    const vault = await setUp({ 'Inbox/a.md': 'Text' });
    vault.remove('Inbox');
    vault.write('00 Inbox/a.md', 'Text');
    expect((await vault.person(showHealth, { rule: 'broken-route' })).findings).toMatchObject([
      { suggestion: '00 Inbox' },
    ]);
  });

  it.each([
    [['troubleshooting.md'], { troubleshooting: 'troubleshooting.md append' }],
    [['System/Assistant/踩坑记录.md'], { troubleshooting: 'System/Assistant/踩坑记录.md append' }],
    [
      ['MEMORY.md', 'memory/2026-12-01.md'],
      { memory: 'memory free', hot_memory: 'memory/Hot memory.md free' },
    ],
    [['Hermes/memories/a.md'], { memory: 'Hermes/memories free', skills: 'Hermes/memories/Skills free' }],
    [
      ['Psychology/Memory.md', 'raw/troubleshooting.md'],
      { memory: 'Memory free', troubleshooting: 'Memory/Troubleshooting.md append' },
    ],
    [['00 System/agent-handoffs/a.md'], { handoffs: '00 System/agent-handoffs propose' }],
    [['index.md', 'sources/_index.md'], { raw: 'sources create', sources_index: 'sources/_index.md free' }],
    [
      ['index.md', 'log.md', 'overview.md', 'meta/Lint.md'],
      { overview: 'overview.md free', meta: 'meta free' },
    ],
    [['raw/a.md', 'wiki/sources/a.md'], { raw: 'raw create', wiki: 'wiki free' }],
    [['index.md', 'meta/Tags.md'], { system: 'meta propose' }],
    [['任务交接/a.md'], { handoffs: '任务交接 propose' }],
  ])('a vault with %j has the routes %j', async (paths, wanted) => {
    const vault = await setUp(Object.fromEntries(paths.map((path) => [path, 'Text'])));
    expect(await routesIn(vault)).toMatchObject(wanted);
  });

  it.each([
    ['Never delete: archive finished notes to `99 Old/`.', '99 Old propose'],
    ['Old pages go in `_archive/`.', '_archive propose'],
    ['完成的笔记归档到 `旧/`。', '旧 propose'],
    ['Archive notes from `Work/` when they are done.', 'Archive propose'],
    ['Archive to `../elsewhere/` or `/srv/archive/`.', 'Archive propose'],
  ])('the archive is the one in %j', async (text, archive) => {
    const vault = await setUp({ 'AGENTS.md': text, '99 Old/a.md': '', 'Work/a.md': '' });
    expect(await routesIn(vault)).toMatchObject({ archive, work: 'Work free' });
  });

  it('agents keep up the notes in the root that the instructions name, but not their rules', async () => {
    const notes = { 'TODO.md': 'a', 'Style.md': 'a', 'Diary.md': 'a' };
    const vault = await setUp({ 'AGENTS.md': 'Keep [[TODO]] current. Follow `Style.md`.', ...notes });
    const outcomes = [];
    for (const target of Object.keys(notes))
      outcomes.push((await vault.as('hermes')(writeNote, { target, mode: 'append', text: 'b' })).outcome);
    expect(outcomes).toEqual(['written', 'proposed', 'proposed']);
  });
});

describe('a flat map', () => {
  const MAP = `{
  // Read by the nightly script
  "name": "My vault",
  "daily": "01 Daily",
  "work": "02 Work",
  "sources": "03 Raw",
  "rules": "00 System/Rules",
  "handoffs": "00 System/Handoffs",
  "fixes": "troubleshooting.md",
  "people": { "path": "02 Work/People", "write": "none" }
}
`;
  const FILES = {
    'routes.json': MAP,
    'AGENTS.md': 'Obey the rules in `00 System/Rules/`.',
    'troubleshooting.md': '',
    ...Object.fromEntries(
      ['01 Daily', '02 Work/People', '03 Raw', '00 System/Rules', '00 System/Handoffs'].map((folder) => [
        `${folder}/a.md`,
        '',
      ]),
    ),
  };

  it('gets the answer beside its routes, which stay as scripts read them', async () => {
    const vault = await setUp(FILES);
    expect(await routesIn(vault)).toMatchObject({
      name: 'My vault propose',
      daily: '01 Daily append',
      work: '02 Work free',
      sources: '03 Raw create',
      rules: '00 System/Rules propose',
      handoffs: '00 System/Handoffs propose',
      people: '02 Work/People none',
      troubleshooting: 'troubleshooting.md free',
      memory: 'Memory free',
    });
    expect(vault.read('routes.json').startsWith(MAP.slice(0, -3))).toBe(true);
    expect(await vault.person(previewSetup, {})).toMatchObject({ asks: false, changes: [] });
  });

  it('is asked about only once, also when the answer is to ask first', async () => {
    const vault = await setUp(FILES, { askFirst: true });
    await vault.person(applySetup, {});
    const writes = (await vault.context()).control.routes.map(({ write }) => write);
    expect([...new Set(writes)].sort()).toEqual(['none', 'propose']);
  });

  it('is not loosened by an agent that runs set-up, which is told why it must ask', async () => {
    const vault = makeVault(FILES);
    expect((await vault.as('hermes')(applySetup, {})).remarks.join()).toContain(
      'does not say how agents may write',
    );
    expect(vault.read('routes.json')).toBe(MAP);
    expect((await vault.person(previewSetup, {})).asks).toBe(true);
  });

  it('keeps a route that the person added as `propose`, when set-up runs again', async () => {
    const vault = await setUp({ ...FILES, 'Clients/a.md': '' });
    await vault.person(saveRoute, { name: 'clients', path: 'Clients', write: 'propose' });
    await vault.person(applySetup, {});
    expect((await routesIn(vault)).clients).toBe('Clients propose');
  });

  it.each([
    ['set-up', () => undefined],
    ['a first use', (vault) => vault.as('hermes')(remember, { kind: 'error', text: 'Oops' })],
  ])('opens nothing inside a route that has its rule, after %s', async (_, first) => {
    const map = { work: 'Work', ai: 'AI', policy: { write: { ai: 'propose' } } };
    const vault = makeVault({ 'routes.json': map, 'Work/a.md': '', 'AI/Memory/a.md': '' });
    await first(vault);
    await vault.person(applySetup, {});
    expect(await routesIn(vault)).toMatchObject({
      work: 'Work free',
      memory: 'AI/Memory propose',
      troubleshooting: 'AI/Memory/Troubleshooting.md propose',
    });
  });

  it('stays flat when a rule is changed, and loses the rule with its route', async () => {
    const vault = makeVault({ 'routes.json': { work: 'Work' }, 'Work/a.md': '' });
    const shown = { path: 'Work', write: 'propose' };
    await vault.person(saveRoute, { name: 'work', ...shown, write: 'free', shown });
    expect(JSON.parse(vault.read('routes.json'))).toEqual({
      work: 'Work',
      policy: { write: { work: 'free' } },
    });
    vault.edit('routes.json', (text) => text.replace('{', '{ "notes": "Notes",'));
    expect((await vault.context()).control.unanswered).toEqual(['notes']);
    await vault.person(removeRoute, { name: 'work', shown: { ...shown, write: 'free' } });
    expect(JSON.parse(vault.read('routes.json'))).toEqual({ notes: 'Notes', policy: { write: {} } });
  });
});

it('the first use of a route that the map lacks names its place, and grants nothing', async () => {
  const routes = { ai: { path: 'AI', write: 'free' }, closed: { path: 'Hermes', write: 'none' } };
  const vault = makeVault({
    'routes.json': { routes },
    'AI/memory/a.md': '',
    'Hermes/troubleshooting.md': '',
    'Inbox/a.md': '',
  });
  await vault.person(listChanges);
  const hermes = vault.as('hermes');
  expect(await hermes(remember, { kind: 'error', text: 'Oops' })).toMatchObject({
    outcome: 'written',
    path: 'AI/memory/Troubleshooting.md',
  });
  expect(await hermes(remember, { text: 'Tea' })).toMatchObject({
    outcome: 'proposed',
    path: 'Inbox/Unsorted.md',
  });
  expect(await routesIn(vault)).toMatchObject({
    inbox: 'Inbox propose',
    troubleshooting: 'AI/memory/Troubleshooting.md free',
  });
  expect((await vault.person(listChanges)).sets.flatMap(({ concerns }) => concerns)).toEqual([]);
});

it.each([
  ['answered', { work: 'free', inbox: 'free' }],
  ['unanswered', { inbox: 'free' }],
])('a first use does not revive the rule of a deleted route, in a map that is %s', async (_, write) => {
  const vault = makeVault({ 'routes.json': { work: 'Work', policy: { write } } });
  await vault.as('hermes')(remember, { text: 'Tea' });
  expect((await routesIn(vault)).inbox).toBe('Inbox propose');
});

it.each([{ work: 'Work' }, { routes: { work: 'Work' } }])(
  'a first use leaves set-up’s question open for %j',
  async (map) => {
    const vault = makeVault({ 'routes.json': map, 'Work/a.md': '' });
    await vault.as('hermes')(remember, { text: 'Tea' });
    await vault.person(applySetup, {});
    expect(await routesIn(vault)).toMatchObject({ work: 'Work free', inbox: 'Inbox free' });
  },
);

it.each([
  ['a first use', { routes: { all: { path: '', write: 'free' } } }, remember, { text: 'Tea' }],
  ['set-up', { notes: 'Notes' }, applySetup, {}],
  ['the first set-up', undefined, applySetup, {}],
])('the name of a route that %s adds takes nothing from a Never cell', async (_, map, operation, input) => {
  const places = ['Inbox/a.md', 'Inbox.md', 'Memory/a.md', 'MEMORY.md'];
  const vault = makeVault({
    ...(map && { 'routes.json': map }),
    'AGENTS.md': '| Agent | Never |\n|---|---|\n| claude | `inbox`, `memory` |\n',
    ...Object.fromEntries(['Notes/a.md', ...places].map((path) => [path, 'Text'])),
  });
  const rights = async () => {
    const context = await vault.context('claude');
    return places.map((path) => rightsAt(context, path).write);
  };
  expect(await rights()).toEqual(['none', 'none', 'none', 'none']);
  await vault.person(operation, input);
  expect(await rights()).toEqual(['none', 'none', 'none', 'none']);
});

it('a handoff is taken in from a handoffs folder in which agents may write', async () => {
  const vault = await setUp({
    'routes.json': { handoffs: { path: 'Handoffs', write: 'free' } },
    'Handoffs/': '',
  });
  vault.write('Handoffs/proxy.json', HANDOFF);
  expect((await vault.person(listInbox)).length).toBe(1);
});

it.each([
  [{ system: '00 System' }, '00 System/handoffs'],
  [{ work: 'Work' }, 'Session Handoffs'],
  [{ handoff: 'Team/Passed on' }, 'Team/Passed on'],
  [{ routes: { work: { path: 'Work', write: 'free' } } }, 'Work/Handoffs'],
])('with the map %j, a handoff is taken in from %s, and raises nothing else', async (map, folder) => {
  const vault = await setUp({
    'routes.json': map,
    'Work/Plan.md': 'Plan',
    [`${folder}/Old.md`]: '# What was done\nMuch',
  });
  await vault.person(snapshot);
  vault.write(`${folder}/New.md`, '# Proxy\n\n## What was done\nMoved it.\n\n## Next steps\n- Test it\n');
  await vault.person(snapshot);
  expect(await vault.person(showStatus)).toMatchObject({ needsPerson: [{ kind: 'handoff' }], changes: [] });
});

it('the person’s own note to remember is linked from today’s note, also where agents must ask', async () => {
  const vault = makeVault({ '.obsidian/': '', 'Daily/': '' });
  await vault.person(applySetup, { askFirst: true });
  const { path } = await vault.person(remember, { text: 'Try the new ferry' });
  const [day] = vault.paths('Daily');
  expect(vault.read(day)).toContain(`[[${path.replace('.md', '')}|`);
});

it.each(['Work/Client Handover', 'Design Handoff', 'Projects/House/Handover', '工作/离职交接'])(
  '%s is the person’s own folder',
  async (folder) => {
    const vault = await setUp({ [`${folder}/List.md`]: 'Keys' });
    const write = { target: `${folder}/List.md`, mode: 'append', text: 'Codes' };
    expect((await vault.as('codex')(writeNote, write)).outcome).toBe('written');
  },
);
