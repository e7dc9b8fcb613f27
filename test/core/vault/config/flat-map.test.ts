import { describe, expect, it } from 'vitest';
import { parseRouteMap } from '../../../../src/core/vault/config/route-map';
import { emptyNotes, findingsOf } from '../../health/findings';

const routesIn = (map) => parseRouteMap(JSON.stringify(map)).map.routes;
const findingsFor = (map, ...paths) =>
  findingsOf('broken-route', { 'routes.json': map, ...emptyNotes(...paths) });

describe('a flat map', () => {
  it.each([
    ['YYYY-MM-DD.md', 'YYYY-MM-DD'],
    ['{date}.md', 'YYYY-MM-DD'],
    ['{{date}}.md', 'YYYY-MM-DD'],
    ['{{date:YYYY/MM/DD}}.md', 'YYYY/MM/DD'],
    ['YYYY/MM/YYYY-MM-DD.md', 'YYYY/MM/YYYY-MM-DD'],
    ['YYYY/MM/', 'YYYY/MM/YYYY-MM-DD'],
    ['{year}/Daily yyyy-mm-dd.md', 'YYYY/[Daily] YYYY-MM-DD'],
    ['YYYY年M月D日.md', 'YYYY年M月D日'],
  ])('gives a folder and a format for the daily notes %s', (pattern, format) => {
    expect(routesIn({ daily: `01 Daily/${pattern}` })).toMatchObject([{ path: '01 Daily', format }]);
  });

  it('keeps the date pattern when it suggests another daily folder', async () => {
    expect(await findingsFor({ daily: '01 Daily/YYYY/{date}.md' }, '02 Daily/')).toMatchObject([
      { suggestion: '02 Daily/YYYY/{date}.md' },
    ]);
  });

  it('takes plain metadata for no route', () => {
    const map = {
      description: 'My routes',
      updated: 'today',
      timezone: 'Asia/Shanghai',
      vault_root: '/srv/v',
    };
    expect(routesIn({ ...map, docs: 'https://a.vn', checked: '2026-12-25', language: 'zh-CN' })).toEqual([]);
  });

  it('keeps a route whose key could be metadata', () => {
    const map = {
      name: 'Names',
      language: 'Languages',
      说明: '说明',
      description: 'About.md',
      client: 'Acme Inc.',
    };
    expect(routesIn(map).map(({ name }) => name)).toEqual(Object.keys(map));
  });

  it('raises no alarm for an entry that may be a remark', async () => {
    expect(await findingsFor({ name: 'My vault', owner: 'Lan' })).toEqual([]);
  });

  it.each(['/Users/x/vault/02 Work', 'C:\\vault\\02 Work', '~/vault/02 Work/', '/data/vault/02 Work'])(
    'shows %s as written, and suggests the path in the vault',
    async (work) => {
      expect(await findingsFor({ work }, '02 Work/')).toMatchObject([
        { message: expect.stringContaining(work), suggestion: '02 Work', fixes: [{ kind: 'repoint' }] },
      ]);
    },
  );

  it("grants nothing by a machine's path, but reads a leading slash as the vault's root", () => {
    expect(routesIn({ a: '/Users/x/vault/Work', b: '/Work' })).toMatchObject([{ name: 'b', path: 'Work' }]);
  });
});
