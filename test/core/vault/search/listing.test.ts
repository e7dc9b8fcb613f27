import { describe, expect, it } from 'vitest';
import { readCorpus } from '../../../../pkg/node/corpus';
import { findOperations } from '../../../../src/core/vault/search/operations';
import { failure, finding } from './finding';

const having = (lines, body = 'Text') => `---\n${lines}\n---\n${body}`;

describe('tags', () => {
  const FILES = {
    'routes.json': { archive: 'Old', work: 'Work' },
    'Work/Listed.md': having('tags:\n  - categories\n  - 读书笔记', 'moss'),
    'Below.md': having('tags: [categories/books]'),
    'Inline.md': 'See #categories',
    'Code.md': '`#categories`',
    'Word.md': having('categories: x', 'categories 读书笔记'),
    'Old/Held.md': having('tags: categories'),
  };
  const TAGGED = ['Below.md', 'Inline.md', 'Work/Listed.md'];

  it('in a query are found in properties too, and before the same text in code', async () => {
    const { paths } = finding(FILES);
    const found = await paths('#categories');
    expect([found.slice(0, 3).sort(), found.slice(3)]).toEqual([TAGGED, ['Code.md']]);
    expect((await paths('moss #categories'))[0]).toBe('Work/Listed.md');
    expect(await paths('#读书笔记')).toEqual(['Work/Listed.md']);
  });

  it.each([undefined, '', ' * '])('and routes list their notes with the query %j', async (query) => {
    const { paths, search } = finding(FILES);
    expect(await paths(query, { tag: 'categories' })).toEqual(TAGGED);
    expect(await search(query, { tag: 'categories', limit: 2 })).toMatchObject({
      total: 3,
      next: 2,
      heldBack: 1,
    });
    expect((await search(query, { route: 'work' })).results).toEqual([
      { path: 'Work/Listed.md', line: 6, snippet: 'moss' },
    ]);
  });

  it('are not needed for * to list every note', async () => {
    expect((await finding(FILES).search('*')).total).toBe(5);
  });
});

it.each([
  ['Blade Runner.md', ['02 Films/Blade Runner.md']],
  ['02 Films/Blade Runner.md', ['02 Films/Blade Runner.md']],
  ['Redis.md', ['Redis.md', 'About.md']],
  ['redis.md eviction', ['Redis.md', 'About.md']],
  ['学习资产.md', ['学习资产.md']],
])('finds a note by its file name: %s', async (query, expected) => {
  const { paths } = finding({
    '02 Films/Blade Runner.md': 'Rain',
    'Redis.md': 'Eviction',
    'About.md': 'See Redis.md',
    'Cache.md': 'Redis',
    '学习资产.md': 'x',
  });
  expect(await paths(query)).toEqual(expected);
});

describe('since and until', () => {
  const MARCH = { since: '2026-03-02', until: '2026-03-31', limit: 20 };
  const daysOf = async (found) => (await found).results.map(({ day, path }) => `${day} ${path}`);

  it('list notes in order of the day in their name, else in their properties', async () => {
    const { search } = finding({
      '2026-03-01.md': having('updated: 2026-03-05'),
      '2026-03-31.md': 'moss',
      '2026-04-01.md': 'moss',
      '2026-03.md': '',
      'Call 2026年3月4日.md': '',
      'Review 9 March 2026.md': '',
      'Marketing 2026 Q3.md': '',
      'v3.5.26.md': '',
      'Born.md': having('created: "[[2026-03-07]]"'),
      'Changed.md': having('created: 2020-01-01\nLast Updated: 06/03/2026'),
      'Due.md': having('review_after: 2026-03-08'),
    });
    expect(await daysOf(search(undefined, MARCH))).toEqual([
      '2026-03-02 2026-03.md',
      '2026-03-04 Call 2026年3月4日.md',
      '2026-03-06 Changed.md',
      '2026-03-07 Born.md',
      '2026-03-09 Review 9 March 2026.md',
      '2026-03-31 2026-03-31.md',
    ]);
    expect(await daysOf(search('moss', MARCH))).toEqual(['2026-03-31 2026-03-31.md']);
    expect(await daysOf(search('*', { until: '2025-12-31' }))).toEqual(['2020-01-01 Changed.md']);
  });

  it.each([
    ['DD-MM-YYYY', '04-03-2026', '03-04-2026'],
    ['YYYY/MMMM/DD ddd', '2026/March/04 Wed', '2026/April/03 Fri'],
    ['YYMMDD', '260304', '260403'],
  ])('read daily notes in the format %s', async (format, inside, outside) => {
    const { search } = finding({
      'routes.json': { routes: { daily: { path: 'Days', format } } },
      [`Days/${inside}.md`]: '',
      [`Days/${outside}.md`]: '',
    });
    expect(await daysOf(search('', MARCH))).toEqual([`2026-03-04 Days/${inside}.md`]);
  });

  it.each([
    [{}, 'Give a "query"'],
    [{ since: '2026-02-30' }, '"since"'],
    [{ since: '2026-03-02', until: '2026-03-01' }, 'is after "until"'],
  ])('refuse %j', async (input, message) => {
    expect(await failure(finding({}).search(undefined, input))).toEqual({
      code: 'invalid-input',
      message: expect.stringContaining(message),
    });
  });
});

it('counts the notes that it could not read', async () => {
  const { vault, search } = finding({ 'a.md': 'moss', 'b.md': 'moss' });
  expect(await search('moss')).toMatchObject({ total: 2, unreadable: 0 });
  const listed = await readCorpus(vault.root).contents();
  vault.remove('b.md');
  const stale = findOperations({ contents: async () => listed });
  for (const query of ['moss', '*'])
    expect(await vault.as('codex')(stale.search, { query })).toMatchObject({ total: 1, unreadable: 1 });
});
