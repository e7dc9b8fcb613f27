import { statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeNote } from '../../../../src/core/app/write';
import { isHeldBack } from '../../../../src/core/vault/search/do-not-ingest';
import { folderWith } from '../../../node/folder-with';
import { failure, finding } from './finding';

const marked = (line) => `---\n${line}\n---\nmoss`;

describe('archives and marked notes', () => {
  const HELD_BACK = {
    'Old/a.md': 'moss',
    'Older/a.md': 'moss',
    'Old note.md': 'moss',
    'Bare/deep/a.md': 'moss',
    'Named/a.md': 'moss',
    'upper.md': marked('DO_NOT_AUTO_INGEST: true'),
    'lower.md': marked('do_not_auto_ingest: "yes"'),
    'broken.md': marked('DO_NOT_AUTO_INGEST: true\nbad: [1'),
  };
  const OPEN = {
    'Oldest/a.md': 'moss',
    'Barely/a.md': 'moss',
    'false.md': marked('DO_NOT_AUTO_INGEST: false'),
    'no.md': marked('DO_NOT_AUTO_INGEST: no'),
    'empty.md': marked('DO_NOT_AUTO_INGEST:'),
    'value.md': marked('about: DO_NOT_AUTO_INGEST'),
    'prose.md': 'DO_NOT_AUTO_INGEST: true\nmoss',
  };
  const FILES = {
    ...HELD_BACK,
    ...OPEN,
    'Bare/DO_NOT_AUTO_INGEST': '',
    'Named/Do_Not_Auto_Ingest.md': '',
    'routes.json': {
      routes: {
        archive: 'Old',
        older: { path: 'Older', kind: 'archive' },
        one: { path: 'Old note.md', kind: 'archive' },
      },
    },
  };

  it('stay out of a search, which counts them', async () => {
    const { results, heldBack } = await finding(FILES).search('moss');
    expect(results.map(({ path }) => path).sort()).toEqual(Object.keys(OPEN).sort());
    expect(heldBack).toBe(Object.keys(HELD_BACK).length);
  });

  it('are judged alike one by one', async () => {
    const context = await finding(FILES).vault.context();
    for (const [path, text] of Object.entries({ ...HELD_BACK, ...OPEN })) {
      expect([path, await isHeldBack(context, path, text)]).toEqual([path, path in HELD_BACK]);
    }
  });

  it('are found with `all`, or in the archive by its name, and can be read', async () => {
    const { search, paths, pathOf } = finding(FILES);
    expect(await search('moss', { all: true })).toMatchObject({ total: 15, heldBack: 0 });
    expect(await paths('moss', { route: 'archive' })).toEqual(['Old/a.md']);
    expect(await search('moss', { route: 'Named' })).toMatchObject({ total: 0, heldBack: 1 });
    expect(await pathOf('upper')).toBe('upper.md');
  });
});

describe('filters', () => {
  it("keep the product's own notes out, unless their route is named", async () => {
    const { vault, paths } = finding({
      'routes.json': { routes: { work: { path: 'Work', write: 'free' }, logs: 'Logs' } },
      'Logs/Mine.md': 'moss',
    });
    await vault.as('codex')(writeNote, { target: 'work:moss', mode: 'create', text: 'moss' });
    await vault.as('codex')(writeNote, { target: 'Elsewhere', mode: 'create', text: 'moss' });
    expect(await paths('moss', { all: true })).toEqual(['Work/moss.md', 'Logs/Mine.md']);
    expect(await paths('moss', { route: 'logs' })).toContainEqual(expect.stringMatching(/^Logs\/.*codex/));
    expect(await paths('moss', { route: 'proposals' })).toEqual([
      expect.stringMatching(/^Signoff\/proposals\//),
    ]);
    expect(await paths('moss', { route: 'undo' })).toEqual([]);
  });

  it('take a route, a place below one, or a folder', async () => {
    const { paths, search } = finding({
      'routes.json': { routes: { work: 'Work', daily: 'Days', inbox: 'Not yet' } },
      ...Object.fromEntries(
        ['Work/a', 'Work/Sub/b', 'Workshop/c', 'Days/2020-01-01'].map((each) => [`${each}.md`, 'moss']),
      ),
    });
    expect(await paths('moss', { route: 'work' })).toEqual(['Work/Sub/b.md', 'Work/a.md']);
    expect(await paths('moss', { route: 'work:sub' })).toEqual(['Work/Sub/b.md']);
    expect(await paths('moss', { route: 'Workshop/' })).toEqual(['Workshop/c.md']);
    expect(await paths('moss', { route: 'daily' })).toEqual(['Days/2020-01-01.md']);
    expect(await paths('moss', { route: 'inbox' })).toEqual([]);
    expect((await failure(search('moss', { route: 'wrok' }))).message).toContain(
      'The routes are: work, daily, inbox.',
    );
  });

  it("take only the days for a daily route at the vault's root", async () => {
    const { paths } = finding({
      'routes.json': { routes: { daily: '' } },
      '2020-01-01.md': 'moss',
      'a.md': 'moss',
    });
    expect(await paths('moss', { route: 'daily' })).toEqual(['2020-01-01.md']);
  });

  it('take a tag from properties or prose, with those below it, but not from code', async () => {
    const { paths } = finding({
      'a.md': marked('tags: [Plant/Green, x]'),
      'b.md': 'moss #plant.',
      'c.md': 'moss #plants `a #plant` [[Note #plant]] https://a.example/#plant\n\n```\n#plant\n```\n',
      'd.md': 'moss #植物',
    });
    expect((await paths('moss', { tag: '#plant' })).sort()).toEqual(['a.md', 'b.md']);
    expect(await paths('moss', { tag: '植物' })).toEqual(['d.md']);
  });
});

describe('what is out of reach', () => {
  function guarded() {
    const found = finding({
      'routes.json': {
        routes: { people: { path: 'People', write: 'none' } },
        exclude: ['Privé', '**/drafts'],
      },
      '.obsidian/app.json': { userIgnoreFilters: ['Ignored/'] },
      '.trash/a.md': 'moss',
      'Privé/Diary.md': '---\naliases: [journal]\n---\nmoss',
      'Work/drafts/b.md': 'moss',
      'Ignored/c.md': 'moss',
      'People/Ann.md': 'moss',
    });
    const outside = folderWith({ 'x.md': 'moss' });
    const links = {
      'out.md': join(outside, 'x.md'),
      Out: outside,
      'in.md': 'Privé/Diary.md',
      In: 'Privé',
      'dot.md': '.trash/a.md',
      'fine.md': 'People/Ann.md',
      Folk: 'People',
    };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, join(found.vault.root, link));
    return found;
  }

  it('is never searched, nor are the files that Obsidian excludes', async () => {
    expect(await guarded().search('moss', { all: true })).toMatchObject({
      results: [{ path: 'People/Ann.md' }],
      total: 1,
      heldBack: 0,
    });
  });

  it.each([
    ...[
      '.trash/a.md',
      '.obsidian/app.json',
      'Privé/Diary',
      'PRIVÉ\\diary.md',
      'Privé/Diary'.normalize('NFD'),
    ],
    ...['./Privé//Diary', 'Privé/Missing', '[[Privé/Diary]]', 'Work/drafts/b', 'people:../Privé/Diary'],
    ...['out', 'Out/x.md', 'in.md', 'In/Diary.md', 'dot', '../x.md', '/etc/hostname'],
  ])('is not read as %s', async (name) => {
    expect((await failure(guarded().read(name))).code).toBe('refused');
  });

  it.each(['Diary', 'journal', 'Diar', 'x', 'Ｐrivé/Diary', '[[../Privé/Diary]]'])(
    'is not found or suggested for %s',
    async (name) => {
      const { code, message } = await failure(guarded().read(name));
      expect([code, message]).toEqual(['not-found', expect.not.stringContaining('.md')]);
    },
  );

  it.each(['.trash', 'privé', 'In', 'Out', '..'])('is not listed or searched as %s', async (place) => {
    const { list, search } = guarded();
    expect((await failure(list(place))).code).toBe('refused');
    expect((await failure(search('moss', { route: place }))).code).toBe('refused');
  });

  it('is not shown or counted in a listing', async () => {
    const { folders, files } = await guarded().list();
    expect(folders.map(({ path, files }) => `${path} ${files}`)).toEqual([
      'Folk 1',
      'Ignored 1',
      'People 1',
      'Work 0',
    ]);
    expect(files).toEqual(['fine.md', 'routes.json']);
  });

  it('does not include what may only not be written, or links that stay in reach', async () => {
    const { pathOf } = guarded();
    for (const name of ['people:Ann', 'fine', 'Folk/Ann']) expect(await pathOf(name)).toBe('People/Ann.md');
    expect(await pathOf('Ignored/c')).toBe('Ignored/c.md');
  });

  it.each([
    ['is broken', { 'routes.json': '{ "exclude": ["Private", 1] }' }],
    ['has a twin', { 'routes.json': { exclude: ['Private'] }, 'Copy/routes.json': {} }],
  ])('stays so while the route map %s', async (_, maps) => {
    const { search, read, list, pathOf } = finding({ ...maps, 'Private/a.md': 'moss' });
    for (const call of [() => search('moss'), () => read('Private/a'), () => read('a'), () => list()]) {
      expect((await failure(call())).code).toBe('refused');
    }
    expect(await pathOf('routes.json')).toBe('routes.json');
  });

  it('is nothing when a broken route map excludes nothing', async () => {
    expect(
      await finding({ 'routes.json': '{ "exclude": [], "routes": ', 'a.md': 'moss' }).paths('moss'),
    ).toEqual(['a.md']);
  });
});

it('changes no note and no time, and makes no note that is missing', async () => {
  const { vault, search, read, list } = finding({ 'routes.json': { daily: 'Days' }, 'a.md': 'moss' });
  const state = () => [
    vault.snapshot(),
    ...['', 'a.md'].map((path) => statSync(join(vault.root, path)).mtimeMs),
  ];
  const before = state();
  await Promise.all([search('moss'), read('a'), list()]);
  for (const name of ['Missing', 'daily']) expect((await failure(read(name))).code).toBe('not-found');
  expect(state()).toEqual(before);
});
