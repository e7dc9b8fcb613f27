import { describe, expect, it } from 'vitest';
import { parseRouteMap } from '../../../../src/core/vault/config/route-map';
import { en } from '../../../../src/locales/en';

const routesIn = (text) => parseRouteMap(text).map.routes.map(({ name, path, write }) => [name, path, write]);
const problemIn = (text) => {
  const { line, column, cause } = parseRouteMap(text).problem;
  return `${line}:${column} ${cause(en)}`;
};

describe('a route map', () => {
  it('may be flat, with a BOM, comments, trailing commas, backslashes and trailing slashes', () => {
    const text =
      '\ufeff{\r\n // mine\r\n "Daily": "01 Daily/", "board": ".\\\\02 Work\\\\Board.md", "count": 3,\r\n}';
    expect(parseRouteMap(text).problem).toBeUndefined();
    expect(routesIn(text)).toEqual([
      ['daily', '01 Daily', 'propose'],
      ['board', '02 Work/Board.md', 'propose'],
    ]);
  });

  it('takes other keys for unknown ones once it has "routes"', () => {
    const text =
      '{"about": "My vault", "routes": {"work": {"path": "Work", "write": "Free", "colour": "red"}}}';
    expect(routesIn(text)).toEqual([['work', 'Work', 'free']]);
  });

  it('holds paths as Obsidian lists them', () => {
    expect(routesIn(JSON.stringify({ notes: 'Ghi chú'.normalize('NFD') }))[0][1]).toBe(
      'Ghi chú'.normalize('NFC'),
    );
  });

  it('grants nothing outside the vault', () => {
    const { routes, outside } = parseRouteMap('{"up": "../x", "drive": "C:\\\\x", "home": "~/x"}').map;
    expect([routes.length, outside.length]).toEqual([0, 3]);
  });

  it.each([
    ['{\n  "a": "A"\n  "b": "B"\n}', '3:3 A comma is missing.'],
    ['{"a"：“A”}', '1:5 JSON needs plain punctuation, not ：.'],
    ['{"a": "Work\\Board"}', '1:7 A backslash must be doubled, or written as a forward slash.'],
    [
      '{"routes": {\n"a": {"path": "A", "write": "never"}}}',
      '2:29 "write" must be one of: free, append, create, propose, none.',
    ],
    ['{"routes": {"a": {"write": "none"}}}', '1:18 "path" is missing.'],
    [
      '{"policy": {"timezone": "Shanghai"}}',
      '1:25 "policy.timezone" must be a time zone such as Asia/Shanghai, not "Shanghai".',
    ],
    ['{"version": 2}', '1:13 This is a version 2 route map. Update Vault Signoff to use it.'],
    ['[]', '1:1 The content must be an object.'],
    ['', '1:1 A value is missing.'],
    ['['.repeat(100_000), '1:1 The JSON is nested more than 64 levels deep.'],
  ])('says where it is wrong: %#', (text, expected) => {
    expect(problemIn(text)).toBe(expected);
  });

  it('keeps what could be read, so that records are still found', () => {
    expect(routesIn('{"jobs": "Ops/jobs" "logs": "Ops/logs"}').map(([name]) => name)).toEqual([
      'jobs',
      'logs',
    ]);
  });
});
