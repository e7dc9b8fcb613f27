import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { openJsonFile, saveJsonFile } from '../../../../src/core/writes/config/json-files';
import { listRoutes } from '../../../../src/core/writes/config/route-operations';
import { explainRoute } from '../../../../src/core/writes/explain-route';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { makeVault } from '../../../support/vault';

const mapOf = async (files) => (await makeVault(files).context()).control.mapPath;

describe('finding the route map', () => {
  const two = { 'routes.json': {}, 'Ops/routes.json': {} };

  it('goes by route_map first, as a path or a link', async () => {
    expect(
      await mapOf({ ...two, 'AGENTS.md': '---\nroute_map: Ops\\routes.json\n---\nSee routes.json' }),
    ).toBe('Ops/routes.json');
    expect(await mapOf({ 'Ops/map.json': {}, 'AGENTS.md': '---\nroute_map: "[[map.json]]"\n---\n' })).toBe(
      'Ops/map.json',
    );
  });

  it('goes by what the instructions mention next, in CLAUDE.md where that is all there is', async () => {
    expect(await mapOf({ ...two, 'CLAUDE.md': 'Read `Ops/routes.json`.' })).toBe('Ops/routes.json');
  });

  it('takes the only one, wherever it is but in a dot folder or node_modules', async () => {
    expect(
      await mapOf({ 'a/b/routes.json': {}, '.x/routes.json': {}, 'node_modules/y/routes.json': {} }),
    ).toBe('a/b/routes.json');
  });

  it('names several, and asks for route_map', async () => {
    await expect(makeVault(two).person(listRoutes)).rejects.toThrow(
      /Ops\/routes.json, routes.json.*route_map/,
    );
  });

  it('names the Sync setting when the named one is not on this device', async () => {
    const vault = makeVault({ 'AGENTS.md': '---\nroute_map: routes.json\n---\n' });
    await expect(vault.person(listRoutes)).rejects.toThrow('Sync all other types');
  });

  it('reads one that PowerShell saved as UTF-16', async () => {
    const vault = makeVault({ 'routes.json': Buffer.from('\ufeff{"work": "工作"}', 'utf16le') });
    expect((await vault.person(listRoutes)).routes).toEqual([
      { route: 'work', path: '工作', write: 'propose' },
    ]);
  });
});

describe('a control plane that cannot be read', () => {
  it.each([
    [{ 'routes.json': '{\n"a": }' }, 'routes.json, line 2, column 6'],
    [{ 'AGENTS.md': '---\nallowed_actors: [a\n---\n' }, 'AGENTS.md: Line'],
  ])('refuses agents, says where, and lets reading go on', async (files, where) => {
    const vault = makeVault(files);
    await expect(vault.as('codex')(addLogEntry, { text: 'x' })).rejects.toMatchObject({
      code: 'refused',
      message: expect.stringContaining(where),
    });
    expect(vault.paths()).toEqual(Object.keys(files));
    expect((await vault.as('codex')(listLog)).entries).toEqual([]);
  });

  it('takes no record even from the person while it is not on this device, since that would go to the wrong folder', async () => {
    const vault = makeVault({ 'AGENTS.md': '---\nroute_map: routes.json\n---\n' });
    await expect(vault.person(addLogEntry, { text: 'x' })).rejects.toThrow('Sync all other types');
    expect(vault.paths()).toEqual(['AGENTS.md']);
  });

  it('can be mended by the person, keeping its BOM and line ends', async () => {
    const vault = makeVault({ 'routes.json': '\ufeff{\r\n"a": }\r\n' });
    const path = 'routes.json';
    const { text, base } = await vault.person(openJsonFile, { path });
    await expect(vault.person(saveJsonFile, { path, base, text: '{"a": {"write": 1}}' })).rejects.toThrow(
      '"path" is missing',
    );
    await vault.person(saveJsonFile, { path, base, text: text.replace(': ', ': "A"') });
    expect(vault.read(path)).toBe('\ufeff{\r\n"a": "A"}\r\n');
    await expect(vault.person(saveJsonFile, { path, base, text: '{}' })).rejects.toMatchObject({
      code: 'conflict',
    });
  });
});

describe('a target', () => {
  const map = {
    routes: {
      daily: { path: '01 Daily', write: 'append', format: 'GGGG/[W]WW/YYYY-MM-DD dddd' },
      work: { path: '02 Work', write: 'free' },
      people: { path: '02 Work/People', write: 'none' },
      startup: { path: '02 Work/Start.md', write: 'free' },
    },
    exclude: ['**/drafts', '[old]'],
    policy: { timezone: 'Asia/Tokyo' },
  };
  const show = (target, now) => {
    const vault = makeVault({ 'routes.json': map });
    if (now) vault.setNow(now);
    return vault.as('codex')(explainRoute, { target });
  };

  it.each([
    ['work:Plans/a.md', '02 Work/Plans/a.md', 'work', 'free'],
    ['02 Work\\People\\Lan.md', '02 Work/People/Lan.md', 'people', 'none'],
    ['02 work/people/Lan.md', '02 work/people/Lan.md', 'people', 'none'],
    ['02 Workshop/a.md', '02 Workshop/a.md', null, 'propose'],
    ['daily:2027-01-01', '01 Daily/2026/W53/2027-01-01 Friday.md', 'daily', 'append'],
    ['work:sub/Claude.MD', '02 Work/sub/Claude.MD', 'work', 'propose'],
    ['startup', '02 Work/Start.md', 'startup', 'propose'],
    ['work:drafts/a.md', '02 Work/drafts/a.md', 'work', 'none'],
    ['[old]/a.md', '[old]/a.md', null, 'none'],
    ['.obsidian/app.json', '.obsidian/app.json', null, 'none'],
  ])('%s leads to %s', async (target, path, route, write) => {
    expect(await show(target)).toMatchObject({ path, route, write });
  });

  it("takes today from the vault's zone, on a morning in Japan", async () => {
    expect((await show('daily', '2026-12-24T22:00:00Z')).path).toContain('2026-12-25 Friday');
  });

  it.each([
    ['../../x.md', 'refused'],
    ['work:../../x.md', 'refused'],
    ['/etc/hosts', 'refused'],
    ['C:\\x.md', 'refused'],
    ['wrok:a.md', 'not-found'],
    ['daily:2026-02-30', 'invalid-input'],
    ['startup:a.md', 'invalid-input'],
  ])('%s is an error', async (target, code) => {
    await expect(show(target)).rejects.toMatchObject({ code });
  });

  it('is a daily note in the root only when it is named like one', async () => {
    const route = makeVault({ 'routes.json': { daily: { path: '', write: 'append' } } }).as('codex');
    expect((await route(explainRoute, { target: '2026-12-01.md' })).write).toBe('append');
    expect((await route(explainRoute, { target: 'Diary.md' })).write).toBe('propose');
  });
});
