import { describe, expect, it } from 'vitest';
import { readCorpus } from '../../../../pkg/node/corpus';
import { showContext } from '../../../../src/core/app/agent-context/operations';
import { snapshot } from '../../../../src/core/app/changes/snapshot';
import { showHealth } from '../../../../src/core/app/health/show-health';
import { applySetup } from '../../../../src/core/app/setup/operations';
import { overviewOf } from '../../../../src/core/app/views/overview';
import { showStatus } from '../../../../src/core/app/views/status';
import { writeNote } from '../../../../src/core/app/write';
import { keepDeadRule, openDeadRules } from '../../../../src/core/health/dead-rules';
import { showLinks } from '../../../../src/core/health/links/show-links';
import { openHistory } from '../../../../src/core/history/store/open-history';
import { loadRecords } from '../../../../src/core/records/load-records';
import { findOperations } from '../../../../src/core/vault/search/operations';
import { followRename } from '../../../../src/core/writes/config/follow-rename';
import { makeVault } from '../../../support/vault';

const SECRET = 'Work/Private/Diary.md';
const table = (...rows) => `| Agent | Role | Writes | Never |\n|---|---|---|---|\n${rows.join('\n')}\n`;

function vaultWith({ map = '', routes = '', instructions, files = {} }) {
  const vault = makeVault({
    'routes.json': `{"routes": {${routes} "work": {"path": "Work", "write": "free"}} ${map && `, ${map}`}}`,
    [SECRET]: 'zebra',
    'Work/Plan.md': 'plan',
    ...(instructions && { 'AGENTS.md': instructions }),
    ...files,
  });
  const named = vault.session('').vaultName;
  vault.edit('routes.json', (text) => text.replace('VAULT', named));
  const write = (target, agent = 'claude') =>
    vault.as(agent)(writeNote, { target, mode: 'append', text: 'more' });
  const rename = (from, to) => {
    for (const path of vault.paths(from)) vault.write(to + path.slice(from.length), vault.read(path));
    vault.remove(from);
  };
  const status = () => vault.as('claude')(showStatus);
  return { vault, write, rename, status };
}

const refused = expect.objectContaining({ code: 'refused' });

describe('an exclusion', () => {
  it('binds as one path in a flat map', async () => {
    const vault = makeVault({ 'routes.json': { work: 'Work', excludes: 'Work/Private' }, [SECRET]: 'zebra' });
    expect((await vault.context('claude')).control.isExcluded(SECRET)).toBe(true);
    expect((await vault.as('claude')(showContext)).text).not.toContain('Private');
  });

  it.each([
    '"exclude": ["Work/Private/Diary"]',
    '"exclude": ["[[Diary]]"]',
    '"exclude": ["[[Private/Diary|mine]]"]',
    '"exclude": ["[mine](Work/Private/Diary.md)"]',
    '"exclude": ["/tmp/x/VAULT/Work/Private"]',
    '"exclude": ["/Users/me/Other name/Work/Private/"]',
    '"exclude": ["C:\\\\Notes\\\\Work\\\\Private"]',
    '"exclude": ["~/Notes/Work/Private/**"]',
    '"exclude": "/work/private"',
    '"excludes": ["Work/Private"]',
    '"excludes": "Work/Private"',
    '"Exclude": "Work/Private"',
    '"exlude": ["Work/Private"]',
    '"exclude_paths": ["Work/Private"]',
    '"Excluded folders": ["Work/Private"]',
    '"policy": {"exclude": ["Work/Private"]}',
    '"exclude": ["Work/Private"], "exclude": []',
  ])('binds as %s', async (map) => {
    const { vault, status } = vaultWith({ map });
    const { control } = await vault.context('claude');
    expect([SECRET, 'Work/Plan.md'].map(control.isExcluded)).toEqual([true, false]);
    expect(await status()).toMatchObject({ problem: null, deadRules: [] });
  });

  it.each([
    ['the map is missing', { 'AGENTS.md': '---\nroute_map: gone.json\n---\n' }],
    ['there are two maps', { 'Work/routes.json': '{}' }],
    ['the map is no JSON', { 'routes.json': '{"routes": {} "excludes": ["Work' }],
    ['the list is no list of paths', { 'routes.json': '{"exclude": ["Work/Private", 3]}' }],
  ])('keeps agents from every note while %s', async (_, files) => {
    const { vault } = vaultWith({ files: { ...files, 'Work/Links.md': '[[Missing]] [[Diary]]' } });
    const agent = vault.as('claude');
    const { search, read, list } = findOperations(readCorpus(vault.root));
    for (const [operation, input] of [
      [search, { query: 'zebra' }],
      [read, { name: SECRET }],
      [list, {}],
      [showLinks, {}],
    ])
      await expect(agent(operation, input)).rejects.toThrow(/routes?\.json|gone\.json/);
    for (const operation of [showHealth, showStatus, showContext])
      expect(JSON.stringify(await agent(operation))).not.toMatch(/Diary|Links\.md|zebra/);
    expect((await vault.person(showHealth)).notes).toBeGreaterThan(2);
  });

  it('holds in a vault that was set up, when neither the map nor the instructions have synced', async () => {
    const { vault } = vaultWith({});
    await vault.person(applySetup);
    for (const path of ['routes.json', 'AGENTS.md']) vault.remove(path);
    const { control } = await vault.context('claude');
    expect([control.problem.kind, control.isExcluded(SECRET)]).toEqual(['missing', true]);
  });
});

describe('a prohibition', () => {
  it.each([
    { instructions: table('| claude | executor | `work` | Work/Private |') },
    { instructions: table('| claude | executor | | **work/private/**. |') },
    { instructions: table('| claude | executor | `work` | |', '| claude | reviewer | | `Work/Private` |') },
    { instructions: table('| claude | executor | `work` | |', '| | | | `work:Private` |') },
    { instructions: table('| claude | executor | `work` | |', '| All agents | | | `Work/Private` |') },
    { instructions: table('| claude | executor | `work` | send mail, edit Work/Private by hand |') },
    { instructions: table('| claude | executor | `work` | Work/Private (read only) |') },
    { instructions: table('| claude | executor | `work` | Work/Other and Work/Private |') },
    { instructions: table('| claude | executor | `work` | 不要修改Diary |') },
    { instructions: table('| claude | executor | `work` | Không sửa Diary（私人） |') },
    {
      instructions: table(
        '| Claude Code | executor | | `Work/Private` |',
        '| claude/codex | executor | `work` | `Work/Private` |',
      ),
    },
    { instructions: '| Agent | 严禁 |\n|---|---|\n| codex and Claude Code | Work/Private (all) |\n' },
    { instructions: '| Agent | Never |\n|---|---|\n| Other agents | Work/Private (all) |\n' },
    { instructions: table('| claude | executor | `work` | 修改Work/Private中的笔记 |') },
    {
      instructions: `${table('| claude | executor | `work` | |')}\n| Agent | Never |\n|---|---|\n| claude | [[Diary]] |\n`,
    },
    { routes: '"p": {"path": "Work/Private/**", "write": "none"},' },
    { routes: '"p": {"path": "Work/*/Diary*", "write": "none"},' },
    { routes: '"p": {"path": "Work/Private/Diary", "write": "none"},' },
    { routes: '"p": {"path": "[[Diary]]", "write": "none"},' },
    { routes: '"p": {"path": "/Users/me/Notes/Work/Private", "write": "none"},' },
  ])('binds as %j', async (rules) => {
    const { write, status } = vaultWith(rules);
    await expect(write(SECRET)).rejects.toEqual(refused);
    expect(await write('Work/Plan.md')).toMatchObject({ outcome: 'written' });
    expect((await status()).deadRules).toEqual([]);
  });

  it.each([
    'Work on main',
    'anything outside Work/Private',
    'push and/or merge',
    '-',
    'delete anything in Work/Private',
    'push to `main`, `sudo`, `--force`',
  ])('is not read into the prose "%s"', async (cell) => {
    const { write, status } = vaultWith({
      instructions: table(`| claude | executor | \`work\` | ${cell} |`),
    });
    expect(await write(SECRET)).toMatchObject({ outcome: 'written' });
    expect((await status()).deadRules).toEqual([]);
  });

  it.each([
    '"work": {"path": "Work", "write": "none"},',
    '"p": {"path": "Work/Private", "write": "none", "write": "free"},',
  ])('is not lost to a second key of its name: %s', async (routes) => {
    await expect(vaultWith({ routes }).write(SECRET)).rejects.toThrow(/line 1.*stands twice/);
  });

  it.each([
    { map: '"exclude": ["Privat"]' },
    { map: '"exclude": ["[[Dairy]]"]' },
    { routes: '"people": {"path": "People", "write": "none"},' },
    { instructions: table('| claude | executor | `work` | `private` |') },
    { instructions: table('| claude | executor | `work` | Private |') },
  ])('that matches nothing needs the person until they keep it: %j', async (rules) => {
    const { vault, write, status } = vaultWith(rules);
    const overview = async () => overviewOf(await vault.context(), await loadRecords(await vault.context()));
    const { needsYou, deadRules } = await overview();
    expect([needsYou, deadRules[0].message]).toEqual([1, expect.stringContaining('protects nothing')]);
    expect((await vault.person(showHealth, { rule: 'broken-route' })).findings).toMatchObject([
      { severity: 'error' },
    ]);
    expect(await write('Work/Plan.md')).toMatchObject({ outcome: 'written' });

    await vault.person(keepDeadRule, { subject: deadRules[0].subject });
    expect((await status()).deadRules).toEqual([]);
  });

  it.each([
    { map: '"exclude": ["Work/Private"]' },
    { map: '"exclude": ["Work/Private/*.md"]' },
    { map: '"exclude": ["Work/Private"]', files: { 'Work/Private.md': 'a folder note' } },
    { instructions: table('| claude | executor | `work` | edit Work/Private by hand |') },
    { routes: '"p": {"path": "Work/Private", "write": "none"},' },
    { instructions: table('| claude | executor | `work` | `Work/Private` |') },
  ])('stops agents when its folder is renamed behind its back: %j', async (rules) => {
    const { vault, write, rename, status } = vaultWith(rules);
    await write('Work/Plan.md');
    rename('Work/Private', 'Work/Personal');
    await expect(write('Work/Personal/Diary.md')).rejects.toThrow(/has lost the place/);
    expect((await vault.context('claude')).control.isExcluded('Work/Personal/Diary.md')).toBe('map' in rules);

    const [{ subject }] = await openDeadRules(await vault.context());
    await expect(vault.as('claude')(keepDeadRule, { subject })).rejects.toEqual(refused);
    await vault.person(keepDeadRule, { subject });
    expect(await status()).toMatchObject({ problem: null, deadRules: [] });
  });

  it.each([
    { map: '"exclude": ["[[Diary]]"]' },
    { instructions: table('| claude | executor | `work` | `Diary` |') },
  ])(
    'that names a note goes with it to another folder, and stops agents when it is renamed: %j',
    async (rules) => {
      const { vault, write, rename } = vaultWith(rules);
      await write('Work/Plan.md');
      rename('Work/Private', 'Work/Personal');
      for (let turn = 0; turn < 2; turn++)
        expect(await write('Work/Plan.md')).toMatchObject({ outcome: 'written' });
      vault.write('Work/Journal.md', 'zebra');
      vault.remove('Work/Personal/Diary.md');
      await expect(write('Work/Journal.md')).rejects.toThrow(/has lost the place/);
    },
  );

  it('is remembered by a snapshot, so that a renamed folder is neither served nor copied', async () => {
    const { vault, rename } = vaultWith({ map: '"exclude": ["Work/Private"]' });
    await vault.as('claude')(snapshot);
    rename('Work/Private', 'Work/Personal');
    await vault.as('claude')(snapshot);
    expect((await vault.context('claude')).control.isExcluded('Work/Personal/Diary.md')).toBe(true);
    expect((await openHistory(await vault.context())).files.has('Work/Personal/Diary.md')).toBe(false);
  });

  it('binds as "anything in" a folder', async () => {
    const { write } = vaultWith({
      instructions: table('| claude | executor | `work` | anything in work/private/ |'),
    });
    await expect(write(SECRET)).rejects.toEqual(refused);
    expect(await write('Work/Plan.md')).toMatchObject({ outcome: 'written' });
  });

  it('raises no alarm for a dot folder, or for a glob that waits for places to come', async () => {
    const { status } = vaultWith({
      map: '"exclude": ["**/drafts", "*.secret.md", ".trash", "node_modules"]',
    });
    expect((await status()).deadRules).toEqual([]);
  });

  it('stops agents when the route that a Never cell names is removed by hand', async () => {
    const routes = '"mine": {"path": "Work/Private", "write": "free"},';
    const { vault, write } = vaultWith({
      routes,
      instructions: table('| claude | executor | `work` | `mine` |'),
    });
    await write('Work/Plan.md');
    vault.edit('routes.json', (text) => text.replace(routes, ''));
    await expect(write(SECRET)).rejects.toThrow(/The Never entry "mine" has lost the place/);
  });
});

describe('following a rename', () => {
  it('changes each rule that names the folder, and no other byte', async () => {
    const texts = (name) => ({
      'routes.json': `\ufeff{ // Work/Private\r\n"routes": {"daily": "${name}/YYYY/YYYY-MM-DD.md", "w": {"Path": "Work", "write": "free"}, "o": "Work/Privateer"},\r\n"excludes": ["${name}/", "${name}/Diary", "[[Diary]]"]}`,
      'AGENTS.md': `Work/Private is mine.\n\n| Term | Meaning |\n|-|-|\n| Work/Private | mine |\n\n${table(`| claude | executor | \`w\` | \`${name}/**\`, ${name}, edit ${name}/Diary by hand, \`Work/Privateer\` |`)}`,
    });
    const { vault, rename } = vaultWith({ files: texts('Work/Private') });
    rename('Work/Private', 'Riêng tư');
    await vault.person(followRename, { from: 'Work/Private', to: 'Riêng tư' });
    expect(vault.snapshot()).toMatchObject(texts('Riêng tư'));
  });

  const renameNote = async (vault, from, to) => {
    vault.write(to, vault.read(from));
    vault.remove(from);
    await vault.person(followRename, { from, to });
  };

  it.each([
    ['Work/Private', 'Work/Private.md'],
    ['[[Diary]]', 'Work/Diary.md'],
  ])('never takes %s from what it covers when only %s is renamed', async (entry, note) => {
    const { vault, write } = vaultWith({
      map: `"exclude": ["${entry}"]`,
      files: { [note]: '', 'Work.md': '' },
    });
    const map = vault.read('routes.json');
    await write('Work/Plan.md');
    await renameNote(vault, 'Work.md', 'About.md');
    await renameNote(vault, note, 'Work/Overview.md');
    expect(vault.read('routes.json')).toBe(map);
    await expect(write('Work/Overview.md')).rejects.toThrow(/has lost the place/);
  });

  it.each([
    { map: '"exclude": ["[[Diary|my diary]]"]' },
    { map: '"exclude": ["/tmp/VAULT/Work/Private/Diary.md"]' },
    { instructions: table('| claude | executor | `work` | `Diary` |') },
    { instructions: table('| claude | executor | `work` | Work/Private/Diary |') },
  ])('keeps a renamed note closed under %j', async (rules) => {
    const { vault, write, status } = vaultWith(rules);
    await write('Work/Plan.md');
    await renameNote(vault, SECRET, 'Work/客户、朋友.md');
    expect(await status()).toMatchObject({ problem: null, deadRules: [] });
    await expect(write('Work/客户、朋友.md')).rejects.toEqual(refused);
  });

  it('leaves a Never cell that names a route in force, and raises no alarm', async () => {
    const routes = '"mine": {"path": "Work/Private", "write": "free"},';
    const { vault, write, rename } = vaultWith({
      routes,
      instructions: table('| claude | executor | `work` | `mine` |'),
    });
    await write('Work/Plan.md');
    rename('Work/Private', 'Work/Personal');
    await vault.person(followRename, { from: 'Work/Private', to: 'Work/Personal' });
    for (let turn = 0; turn < 2; turn++)
      expect(await write('Work/Plan.md')).toMatchObject({ outcome: 'written' });
    await expect(write('Work/Personal/Diary.md')).rejects.toThrow(/mine/);
  });

  it('takes the route map and the log along', async () => {
    const map = { routes: { signoff: 'System/Signoff', work: { path: 'Work', write: 'free' } } };
    const vault = makeVault({
      'Meta/routes.json': map,
      'AGENTS.md': '---\nroute_map: System/routes.json\n---\n',
    });
    await vault.person(followRename, { from: 'System', to: 'Meta' });
    const { control } = await vault.context();
    expect([control.problem, control.mapPath, control.folders.signoff]).toEqual([
      undefined,
      'Meta/routes.json',
      'Meta/Signoff',
    ]);
    expect([vault.paths('System'), vault.paths('Signoff'), vault.paths('Meta/Signoff/logs').length]).toEqual([
      [],
      [],
      1,
    ]);
  });
});
