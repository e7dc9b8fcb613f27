import { describe, expect, it } from 'vitest';
import { findingsOf, pathsOf, subjectsOf, withProperties } from './findings';

describe('broken-heading-link', () => {
  const TARGET = [
    '## What now?',
    '### 第一章：**开始**',
    '> ## Quoted',
    'Underlined\n---',
    '## See [the site](https://example.org)',
    'A line ^abc-1',
    '<a id="legacy"></a>',
    '```\n## In code\n```',
  ].join('\r\n\r\n');
  const dead = (text) => subjectsOf('broken-heading-link', { 'A.md': text, 'B.md': TARGET, 'c.pdf': '' });

  it.each([
    '[[B#what now]]',
    '[[B#What now?#第一章 开始|x]]',
    '[x](B.md#What%20now) [y](B.md#what-now) [z](B.md#see-the-site)',
    '[[B#Quoted]] [[B#Underlined]] [[B#legacy]] ![[B#^abc-1]]',
    '[[B#page=3]] [[B#L12-L14]] [[B#[^1]]] [[c.pdf#Gone]] [[B#]] [[Missing#Gone]] `[[B#Gone]]`',
    '# Own\n[[#Own]]',
  ])('leaves %s', async (text) => expect(await dead(text)).toEqual([]));

  it('reports a heading, a block, a heading in code, and a link within the note or in a property', async () => {
    const text = `${withProperties('up: "[[B#Up]]"')}[[B#Gone]] ![[B#^nope]] [[B#In code]] [[#Self]] [[B#abc-1]]`;
    expect(await dead(text)).toEqual(['#Self', 'B#Gone', 'B#In code', 'B#Up', 'B#^nope', 'B#abc-1']);
  });
});

describe('duplicate-note', () => {
  const TEXT = 'Some words. '.repeat(20);
  const pairs = async (files) =>
    (await findingsOf('duplicate-note', files)).map(({ path, subject }) => [path, subject]);

  it('reports names that differ only in punctuation, within one folder', async () => {
    const names = ['t/animatediff', 't/animate-diff', 'u/Animate Diff', 't/v1.12', 't/v11.2', 't/C', 't/C++'];
    expect(await pairs(Object.fromEntries(names.map((name) => [`${name}.md`, name])))).toEqual([
      ['t/animatediff.md', 't/animate-diff.md'],
    ]);
  });

  it('reports the same text, but not the same size, a short text, a day or a raw source’s copy', async () => {
    const files = {
      'Plan.md': TEXT,
      'Work/Plan copy.md': TEXT,
      'Other.md': TEXT.replace('Some', 'More'),
      'raw/P.md': TEXT,
      '2026-01-01.md': TEXT,
      'x.md': 'todo',
      'y.md': 'todo',
    };
    expect(await pairs(files)).toEqual([['Work/Plan copy.md', 'Plan.md']]);
  });
});

it('empty-note reports a blank note, but not one of properties, a day or a control file', async () => {
  const files = {
    'a.md': '',
    'b.md': '\ufeff\r\n',
    'c.md': 'x',
    'd.md': withProperties('a: 1'),
    '2026-01-01.md': '',
    'AGENTS.md': '',
  };
  expect(await pathsOf('empty-note', files)).toEqual(['a.md', 'b.md']);
});

it.each([
  ['index.md', 8, ['W/n8.md', 'W/n9.md']],
  ['W/_index.md', 9, ['W/n9.md']],
  ['index.md', 7, []],
])('not-in-index: %s lists %i of ten notes', async (index, listed, missing) => {
  const names = Array.from({ length: 10 }, (_, at) => `n${at}`);
  const files = {
    ...Object.fromEntries([...names, 'README'].map((name) => [`W/${name}.md`, name])),
    [index]: names
      .slice(0, listed)
      .map((name) => `- [[${name}]]\n`)
      .join(''),
  };
  expect(await pathsOf('not-in-index', files)).toEqual(missing);
});

it('missing-source reports plain paths into the vault, and a bare name as minor', async () => {
  const sources = [
    'raw/gone.md, gone.pdf, raw/there.md, Credit, Basel.md, .raw/x.md, other-repo/a.md, /home/a.md',
    '"https://a.org/b.md", "[[Gone]]", raw/<slug>.md, A book, {file: raw/nested.md, page: 3}',
  ];
  const files = {
    'A.md': withProperties(`sources: [${sources.join(', ')}]`),
    'raw/there.md': 'x',
    'raw/Credit, Basel.md': 'x',
  };
  expect((await findingsOf('missing-source', files)).map(({ subject, minor }) => [subject, minor])).toEqual([
    ['raw/gone.md', undefined],
    ['raw/nested.md', undefined],
    ['gone.pdf', true],
  ]);
});

it('stale-instruction reads imports, other clients’ files and the rules that AGENTS.md names', async () => {
  const files = {
    'AGENTS.md': 'Follow `SCHEMA.md` and `Story.md`.\n\n@notes/gone.md\n@notes/here.md\n',
    'CLAUDE.md': '@AGENTS.md\n\nRead `Plans/Year.md`.',
    'SCHEMA.md': 'People are in `People/`.',
    'Story.md': 'It was in `Attic/`.',
    'notes/here.md': 'x',
  };
  expect(
    (await findingsOf('stale-instruction', files)).map(({ path, subject }) => `${path} ${subject}`),
  ).toEqual(['AGENTS.md notes/gone.md', 'CLAUDE.md Plans/Year.md', 'SCHEMA.md People']);
});

it.each([
  ['Current state.md', '**Updated:** 2026-06-03\n\nShips on 2027-02-01.', true],
  ['当前状态.md', '最后更新：2026年6月3日', true],
  ['Prices.md', `${withProperties('status: current')}As of March 3, 2026`, true],
  ['Now.md', 'Last updated: 2026-06-03\n\n- 2026-12-20: shipped', false],
  ['2026-06-01 Pilot/log/STATUS.md', 'Last updated: 2026-06-03', false],
  ['Now.md', 'Moved here on 2026-06-03.', false],
  ['Now.md', `${withProperties('last_verified: 2026-12-01')}Last updated: 2026-06-03`, false],
  ['Current account.md', 'Last updated: 2026-06-03', false],
])('%s with %j is stale: %s', async (path, text, isStale) =>
  expect(await pathsOf('stale', { [path]: text })).toEqual(isStale ? [path] : []),
);

it('line-numbers reports a reader’s numbers, but not hours, a table or code', async () => {
  const files = {
    'a.md': 'Intro\n     1|# Title\n     2|\n     3|Text\n',
    'b.md': '1→# Title\n2→\n3→- Text\n',
    'hours.md': '9: get up\n10: work\n11: rest\n',
    'table.md': 'n|a\n-|-\n1|x\n2|y\n3|z\n',
    'code.md': '```\n     1|a\n     2|b\n     3|c\n```\n',
  };
  expect(await findingsOf('line-numbers', files)).toMatchObject([
    { path: 'a.md', message: expect.stringContaining('line 2') },
    { path: 'b.md' },
  ]);
});
