import { describe, expect, it } from 'vitest';
import { repointRoute } from '../../../src/core/health/fixes/repoint-route';
import { makeVault } from '../../support/vault';
import { emptyNotes, findingsOf, subjectsOf } from './findings';

const findingsFor = (path, ...present) =>
  findingsOf('broken-route', { 'routes.json': { place: path }, ...emptyNotes(...present) });

describe('broken-route', () => {
  it('reports an unreadable map once, with its line, even in a hidden folder', async () => {
    const files = {
      'System/routes.json': '{\n "a": "Gone",\n "b" }',
      '.obsidian/app.json': { userIgnoreFilters: ['System/'] },
    };
    expect(await findingsOf('broken-route', files)).toMatchObject([
      { severity: 'error', path: 'System/routes.json', message: expect.stringContaining('line 3') },
    ]);
  });

  it('reports a route that leaves the vault', async () => {
    expect(await findingsFor('../Other')).toMatchObject([{ subject: 'place', fixes: [] }]);
  });

  it.each([
    ['work', 'Work/', 'Work'],
    ['Work/Board', 'Work/Board.md', 'Work/Board.md'],
    ['Work/Board.md', 'Plans/Board.md', 'Plans/Board.md'],
    ['02 Work', '03 Work/', '03 Work'],
    ['02 Work/index.md', '03 Work/index.md', '03 Work/index.md'],
    ['01 Days/{date}.md', '02 Days/', '02 Days/{date}.md'],
  ])('offers to repoint %s when there is %s', async (gone, present, path) => {
    expect(await findingsFor(gone, present)).toMatchObject([
      { suggestion: path, fixes: [{ kind: 'repoint', route: 'place', path }] },
    ]);
  });

  it.each([
    ['Work/Board.md', ['A/Board.md', 'B/Board.md']],
    ['2025 Plans', ['2026 Plans/']],
    ['Work/index.md', ['Other/index.md']],
  ])('suggests nothing for %s among %j', async (gone, present) => {
    expect(await findingsFor(gone, ...present)).toMatchObject([{ fixes: [] }]);
  });

  it('leaves places that are made on demand, that cannot be seen, or that are patterns', async () => {
    const map = { signoff: 'S', logs: 'L', archive: 'X', scratch: 'Tmp', skills: '.claude/skills', all: '' };
    const files = { 'routes.json': { ...map, daily: 'Days/YYYY-MM-DD.md' }, 'Days/': '' };
    expect(await findingsOf('broken-route', files)).toEqual([]);
  });

  it('leaves what is plainly no path in a flat map', async () => {
    const map = {
      description: 'My routes',
      docs: 'https://example.com/a',
      checked: '2026-12-25',
      hint: '先读索引，再写。',
      vault_path: '~/Notes',
      timezone: 'Asia/Shanghai',
      work: 'Work',
    };
    expect(await subjectsOf('broken-route', { 'routes.json': map })).toEqual(['work']);
  });
});

describe('repointing a route', () => {
  it.each([
    '\ufeff{\r\n  // mine\r\n  "Work":   "Old", /* keep */ "x": [1],\r\n}',
    '{"routes": {"work": {"path": "Old", "colour": "red"}}}',
  ])('changes only the path in %j', async (map) => {
    const vault = makeVault({ 'routes.json': map, '工作/': '' });
    await vault.person(repointRoute, { route: 'work', path: '工作/' });
    expect(vault.read('routes.json')).toBe(map.replace('Old', '工作'));
  });

  it.each([
    ['not-found', { route: 'other', path: 'A' }],
    ['refused', { route: 'work', path: '../A' }],
  ])('fails with %s for %j', async (code, input) => {
    const vault = makeVault({ 'routes.json': { work: 'Old' } });
    await expect(vault.person(repointRoute, input)).rejects.toMatchObject({ code });
  });
});
