import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applySetup } from '../../../src/core/app/setup/operations';
import { readJson } from '../../../src/core/base/json';
import { withValue } from '../../../src/core/base/json-edit';
import { repointRoute } from '../../../src/core/health/fixes/repoint-route';
import { suggestRouteName } from '../../../src/core/vault/layout/guess-routes';
import { removeRoute, saveRoute } from '../../../src/core/writes/config/route-operations';
import { plannedJob } from '../../support/records';
import { makeVault } from '../../support/vault';

const MAP = `{
  // Mine
  "routes": {
    "daily": { "path": "Daily/YYYY-MM-DD.md", "write": "append", "colour": "red" },
    // Work
    "Work": "02 Work" // last
  },
  "later": 1
}
`;

const SHOWN = { daily: { path: 'Daily', write: 'append' }, work: { path: '02 Work', write: 'propose' } };

async function after(text, operation, input) {
  const vault = makeVault({ 'routes.json': text, '笔记/': '', 'A/': '', 'Days/': '' });
  await vault.person(operation, input);
  return vault.read('routes.json');
}

describe.each([
  ['as it is', (text) => text],
  ['with a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('a map %s keeps every other byte when a route', (_, saved) => {
  it.each([
    ['gets another rule', { name: 'daily', path: 'Daily', write: 'free' }, '"append"', '"free"'],
    ['gets another folder', { name: 'daily', path: 'Days', write: 'append' }, 'Daily/', 'Days/'],
    [
      'gets a limit',
      { name: 'daily', path: 'Daily', write: 'append', staleAfterDays: 7 },
      '"red"',
      '"red", "staleAfterDays": 7',
    ],
    [
      'outgrows its short form',
      { name: 'work', path: '02 Work', write: 'none' },
      '"02 Work"',
      '{ "path": "02 Work", "write": "none" }',
    ],
    [
      'is added',
      { name: '笔记', path: '笔记\\', write: 'free' },
      ' // last',
      ', // last\n    "笔记": { "path": "笔记", "write": "free" }',
    ],
  ])('%s', async (_name, input, old, fresh) => {
    expect(await after(saved(MAP), saveRoute, { shown: SHOWN[input.name], ...input })).toBe(
      saved(MAP.replace(old, fresh)),
    );
  });

  it('is removed', async () => {
    expect(await after(saved(MAP), removeRoute, { name: 'daily', shown: SHOWN.daily })).toBe(
      saved(MAP.replace(/\n +"daily".*/, '')),
    );
  });
});

it.each([
  [{ name: 'WORK' }, 'already'],
  [{ name: 'owner' }, 'already'],
  [{ name: 'policy' }, 'cannot name'],
  [{ name: 'Jobs' }, 'keeps its own files'],
  [{ name: 'logs' }, 'keeps its own files'],
  [{ name: 'typo', path: 'Dayz', write: 'none' }, 'Nothing in the vault matches'],
  [{ name: 'typo', path: 'B*/x', write: 'none' }, 'Nothing in the vault matches'],
  [{ name: 'glob', path: 'D*' }, 'can only restrict'],
  [{ name: 'a:b' }, 'cannot name'],
  [{ name: 'up', path: '../Up' }, 'leaves the vault'],
  [{ name: 'days', staleAfterDays: NaN }, 'staleAfterDays'],
])('a flat map takes no route %j', async (input, message) => {
  const adding = after('{"work": "Work", "owner": ["me"]}', saveRoute, {
    path: 'A',
    write: 'free',
    ...input,
  });
  await expect(adding).rejects.toThrow(message);
});

describe('a form that was opened before the map changed', () => {
  const changed = MAP.replace('"append"', '"none"');
  const form = { name: 'daily', shown: SHOWN.daily, ...SHOWN.daily };

  it('changes only what the person changed in it', async () => {
    expect(await after(changed, saveRoute, { ...form, staleAfterDays: 7 })).toBe(
      changed.replace('"red"', '"red", "staleAfterDays": 7'),
    );
  });

  it.each([saveRoute, removeRoute])('is refused by $name if it would undo that change', async (operation) => {
    await expect(after(changed, operation, { ...form, write: 'free' })).rejects.toMatchObject({
      code: 'conflict',
    });
  });
});

it.each([
  ['Jobs', 'jobs_notes'],
  ['03 Logs', 'logs_notes'],
  ['Archive', 'archive_notes'],
  ['Policy', 'policy_notes'],
  ['Old/Work', 'work_2'],
  ['Books', 'books'],
])('the name suggested for %s is %s', (path, name) => {
  expect(suggestRouteName(path, [{ name: 'work', path: 'Work', write: 'free' }])).toBe(name);
});

describe('a route that something depends on', () => {
  const routes = {
    signoff: 'System/Signoff',
    jobs: 'Queue',
    logs: 'Logs',
    proposals: 'Asks',
    people: 'Team/People',
    work: 'Work',
  };
  const shownOf = (name) => ({ name, shown: { path: routes[name], write: 'propose' } });

  async function inUse(cells = '| | |') {
    const vault = makeVault({
      'routes.json': { routes },
      'AGENTS.md': `| Agent | Writes | Never |\n|---|---|---|\n| codex ${cells}\n`,
      'Private/A.md': '',
      'Other/A.md': '',
    });
    await vault.as('hermes')(applySetup);
    await plannedJob(vault);
    return vault;
  }

  it.each([
    ['signoff', 'are in System/Signoff'],
    ['jobs', 'such as Queue/Deploy the post (job j1).md'],
    ['logs', 'such as Logs/2026-12'],
  ])('%s is neither removed nor repointed while it holds records', async (name, cause) => {
    const vault = await inUse();
    const repointed = { path: 'Other', write: 'propose' };
    await expect(vault.person(removeRoute, shownOf(name))).rejects.toThrow(cause);
    await expect(vault.person(saveRoute, { ...shownOf(name), ...repointed })).rejects.toThrow(cause);
    await expect(vault.person(repointRoute, { route: name, path: 'Other' })).rejects.toThrow(cause);
    expect(JSON.parse(vault.read('routes.json'))).toEqual({ routes });
  });

  it('is removed while it holds none', async () => {
    const vault = await inUse();
    await vault.person(removeRoute, shownOf('proposals'));
    expect(vault.read('routes.json')).not.toContain('Asks');
  });

  it.each([
    ['people', '| | `people` |'],
    ['people', '| | people:Ann.md |'],
    ['people', '| | Team |'],
    ['work', '| work | |'],
  ])('%s is not removed while the table says %s', async (name, cells) => {
    await expect((await inUse(cells)).person(removeRoute, shownOf(name))).rejects.toThrow(
      'for codex in AGENTS.md',
    );
  });

  it('is not added under a name that a Never cell uses for another folder', async () => {
    const vault = await inUse('| | `Private` |');
    const route = { name: 'private', write: 'free' };
    await expect(vault.person(saveRoute, { ...route, path: 'Other' })).rejects.toThrow('keeps codex out');
    await vault.person(saveRoute, { ...route, path: 'Private' });
  });
});

it('is for the person alone', async () => {
  const vault = makeVault({ 'routes.json': MAP });
  await expect(vault.as('codex')(removeRoute, { name: 'work', shown: SHOWN.work })).rejects.toMatchObject({
    code: 'refused',
  });
});

it('any member of any layout is set or removed alone, and no comment is lost', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', ' // c\n  ', ' /* c */ ', '\n\n// c\n');
  const layouts = fc
    .tuple(fc.array(fc.tuple(gap, gap), { maxLength: 3 }), fc.boolean(), gap)
    .map(([members, trails, last]) => {
      const written = members.map(([before, behind], at) => `${before}"k${at}": ${at}${behind}`);
      return `{${written.join(',')}${trails && members.length > 0 ? ',' : ''}${last}}`;
    });
  const property = fc.property(
    layouts,
    fc.nat(3),
    fc.constantFrom(undefined, 'new', { a: 1 }),
    (text, at, value) => {
      const edited = withValue(text, [`k${at}`], value);
      expect(readJson(edited)).toEqual({ value: { ...readJson(text).value, [`k${at}`]: value } });
      expect(edited.split(' c').length).toBe(text.split(' c').length);
    },
  );
  fc.assert(property, { numRuns: 3000 });
});
