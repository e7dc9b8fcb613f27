import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readJson } from '../../../src/core/base/json';
import { withValue } from '../../../src/core/base/json-edit';
import { removeRoute, saveRoute } from '../../../src/core/writes/config/route-operations';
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

async function after(text, operation, input) {
  const vault = makeVault({ 'routes.json': text });
  await vault.person(operation, input);
  return vault.read('routes.json');
}

describe.each([
  ['as it is', (text) => text],
  ['with a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('a map %s keeps every other byte when a route', (_, saved) => {
  it.each([
    ['gets another rule', { name: 'daily', path: 'Daily', write: 'free' }, '"append"', '"free"'],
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
      { name: '笔记', isNew: true, path: '笔记\\', write: 'free' },
      ' // last',
      ', // last\n    "笔记": { "path": "笔记", "write": "free" }',
    ],
  ])('%s', async (_name, input, old, fresh) => {
    expect(await after(saved(MAP), saveRoute, { isNew: false, ...input })).toBe(
      saved(MAP.replace(old, fresh)),
    );
  });

  it('is removed', async () => {
    expect(await after(saved(MAP), removeRoute, { name: 'daily' })).toBe(
      saved(MAP.replace(/\n +"daily".*/, '')),
    );
  });
});

it.each([
  [{ name: 'WORK' }, 'already'],
  [{ name: 'owner' }, 'already'],
  [{ name: 'policy' }, 'cannot name'],
  [{ name: 'a:b' }, 'cannot name'],
  [{ name: 'up', path: '../Up' }, 'leaves the vault'],
  [{ name: 'days', staleAfterDays: NaN }, 'staleAfterDays'],
])('a flat map takes no route %j', async (input, message) => {
  const adding = after('{"work": "Work", "owner": ["me"]}', saveRoute, {
    isNew: true,
    path: 'A',
    write: 'free',
    ...input,
  });
  await expect(adding).rejects.toThrow(message);
});

it('is for the person alone', async () => {
  const vault = makeVault({ 'routes.json': MAP });
  await expect(vault.as('codex')(removeRoute, { name: 'work' })).rejects.toMatchObject({ code: 'refused' });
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
