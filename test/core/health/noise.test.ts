import { describe, expect, it } from 'vitest';
import { rowsOf } from '../../../src/core/health/rows';
import { TOKEN } from '../../support/writes';
import { emptyNotes, findingsOf, pathsOf, subjectsOf, withProperties } from './findings';

const each = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));
/** The paths of a rule's findings in the default report, and of its minor ones. */
async function split(rule, files) {
  const findings = await findingsOf(rule, files);
  return [false, true].map((minor) =>
    findings.filter((one) => !!one.minor === minor).map(({ path }) => path),
  );
}
/** Notes that are all linked. */
const linked = (folder, count = 19) =>
  each(count, (at) => [`${folder}/n${at}.md`, `[[${folder}/n${(at + 1) % count}]]`]);

const canvas = (node) => JSON.stringify({ nodes: [{ id: 'a', ...node }] });
const causesOf = async (rule, files) =>
  rowsOf(await findingsOf(rule, files)).map((row) => [row.length, row[0].cause]);

describe('a link to a note that is not there', () => {
  it.each([
    ['a note yet to be written', 'Notes/A.md', '[[Idea]]', true],
    ['one that a raw source has', 'raw/A.md', '![[x.png]]', true],
    ['one in a tool’s output', 'graph-out/A.md', '![[x.png]]', true],
    ['one in a site’s copy of the notes', 'code/web/public/A.md', '![[x.png]]', true],
    ['one in notes that are public', 'Public/A.md', '![[x.png]]', false],
    ['one in a project’s own archive', 'a/b/c/d/_archived/A.md', '![[x.png]]', true],
    ['one in retired plans', 'a/old_plans/A.md', '![[x.png]]', true],
    ['one in notes on an old subject', 'Old English/A.md', '![[x.png]]', false],
    [
      'an address in the text of a card',
      'A.canvas',
      canvas({ type: 'text', text: '[an idea](Idea.md)' }),
      true,
    ],
    ['one in a lint report', 'wiki/lint-report-2026-01-01.md', '![[x.png]]', true],
    ['one in a generated note', 'A.md', `${withProperties('generated: true')}![[x.png]]`, true],
    ['an attachment', 'Notes/A.md', '![[x.png]]', false],
    ['a picture of a saved web page', 'Notes/A.md', '![](/images/x.png)', true],
    ['a picture from the vault’s root', 'Notes/A.md', '![](/Notes/x.png)', false],
    ['an entry of the index', 'index.md', '[[Idea]]', false],
    ['a note of a certain day', 'Notes/A.md', '[[Audit 2026-01-02]]', false],
    ['a report that was cleared away', 'Notes/A.md', '[[meta/lint-report-2026-01-02]]', true],
    ['a card of a canvas', 'A.canvas', canvas({ type: 'file', file: 'Idea.md' }), false],
    ['one in the text of a card', 'A.canvas', canvas({ type: 'text', text: '[[Idea]]' }), true],
  ])('is judged right for %s', async (_, path, text, minor) =>
    expect(await split('broken-link', { [path]: text })).toEqual(minor ? [[], [path]] : [[path], []]),
  );

  it('is one row of the default report when ten notes cite the chapters of one book', async () => {
    const citing = (count) => each(count, (at) => [`n${at}.md`, `[[Fixed_Income_Ch${at}]]`]);
    const rows = rowsOf(await findingsOf('broken-link', citing(10)));
    expect(rows.map((row) => [row.length, row[0].minor, row[0].cause])).toEqual([
      [10, undefined, 'Parts of "Fixed_Income" are cited, and do not exist.'],
    ]);
    expect((await split('broken-link', citing(9)))[0]).toEqual([]);
  });

  it('is one row with the others whose file is in another folder', async () => {
    const files = {
      'A.md':
        '[[wiki/ideas/One]] ![[wiki/img/x.png]] [[wiki/Two]] [[wiki/Three]] [[old/Three]] [[ideas/t-wo]]',
      'a/b/B.md': '![](../img/x.png) ![](../img/y.png)',
      ...emptyNotes('ideas/One.md', 'img/x.png', 'img/y.png', 'Two.md', 'new/deep/Three.md'),
    };
    expect(await causesOf('broken-link', files)).toEqual([
      [1, 'Broken links that use a file’s alias, or nearly its name.'],
      [7, 'Broken links whose file is in another folder.'],
    ]);
  });

  it('is one row with the others that are a slip away from a name', async () => {
    const files = {
      'A.md': '[[Credit spread]] [[amortized cost]]',
      ...emptyNotes('Credit spreads.md', 'Amortised cost.md'),
    };
    expect(await causesOf('broken-link', files)).toEqual([[2, expect.stringContaining('a letter away')]]);
  });

  it('is one row with the others that use an alias or another spelling', async () => {
    const files = {
      'A.md': '[[my-plan]] [[AL]]',
      'My Plan.md': 'x',
      'Ada.md': withProperties('aliases: [AL]'),
    };
    expect((await causesOf('broken-link', files)).map(([count]) => count)).toEqual([2]);
  });

  it.each(['🎬Dune.md', 'Dune.md'])(
    'is minor, and not repaired, if %s has only the words of the link',
    async (path) =>
      expect(await findingsOf('broken-link', { 'A.md': '[[《Dune》]]', [path]: 'x' })).toMatchObject([
        { suggestion: path, minor: true, fixes: [{ kind: 'open' }] },
      ]),
  );

  it('is one row with all other missing attachments', async () =>
    expect(await causesOf('broken-link', { 'a/A.md': '![[x.png]]', 'b/B.md': '![](./y.pdf)' })).toEqual([
      [2, 'Attachments are missing.'],
    ]));

  it('is one row with the other links to names with a date', async () =>
    expect(
      await causesOf(
        'broken-link',
        each(2, (at) => [`n${at}.md`, `[[Call 2026-01-0${at + 1}]]`]),
      ),
    ).toEqual([[2, 'Links to names with a date, which lead to no note.']]));

  it('is one row with the other dead entries of its index', async () =>
    expect(await causesOf('broken-link', { 'index.md': '[[Ada]] [[people/Alan]]' })).toEqual([
      [2, 'index.md links to notes that do not exist.'],
    ]));

  it('is one row with the others that are missing from its folder', async () =>
    expect(
      await causesOf('broken-link', { 'people/Cy.md': 'x', 'A.md': '[[people/Ada]] [[people/Alan]]' }),
    ).toEqual([[2, 'Files are missing from people.']]));

  it.each([
    ['TikTok', 'Tik_Tok', undefined],
    ['Option_Adjusted_Spread', 'option-adjusted spread', 'B.md'],
    ['Obsidian插件', 'Obsidian 插件', 'B.md'],
  ])('as %s, beside the alias %s, is taken to mean %s', async (link, alias, meant) => {
    const files = { 'A.md': `[[${link}]]`, 'B.md': withProperties(`aliases: [${alias}]`) };
    expect((await findingsOf('broken-link', files)).map(({ suggestion }) => suggestion)).toEqual([meant]);
  });

  it('is not taken to mean an alias that is another note’s title', async () => {
    const files = {
      'A.md': '[[Acme]] [[Roof]]',
      'B.md': withProperties('title: Roof', 'aliases: [Acme, Roof]'),
      'C.md': withProperties('title: Acme'),
    };
    expect(
      (await findingsOf('broken-link', files)).map(({ subject, suggestion }) => [subject, suggestion]),
    ).toEqual([
      ['Roof', 'B.md'],
      ['Acme', undefined],
    ]);
  });

  it('is no finding if it names a file without an extension', async () => {
    const files = { LICENSE: 'x', 'a/Makefile': 'x', 'a/A.md': '[l](../LICENSE) [m](Makefile) [n](NOTICE)' };
    expect(await subjectsOf('broken-link', files)).toEqual(['NOTICE']);
  });

  it('means the canvas of its very name, and `AGENTS` is no slip for `agent`', async () => {
    const files = {
      'A.md': '[[site-map]] [[AGENTS]]',
      'Site Map.md': 'x',
      'site-map.canvas': '{}',
      'agent.md': 'x',
    };
    expect((await findingsOf('broken-link', files)).map(({ suggestion }) => suggestion)).toEqual([
      'site-map.canvas',
      undefined,
    ]);
  });

  it('stays minor when many notes use it as a tag', async () => {
    const files = each(12, (at) => [`n${at}.md`, withProperties('status: "[[Published]]"')]);
    expect((await split('broken-link', files))[0]).toEqual([]);
  });

  it('is no finding if it is a placeholder', async () => {
    const files = {
      'A.md': '[[concepts/...]] [[<slug>-notes]] [[Page Name]]',
      'AGENTS.md': 'Say "Review: [[page]]".',
    };
    expect([await pathsOf('broken-link', files), await pathsOf('stale-instruction', files)]).toEqual([
      [],
      [],
    ]);
  });
});

describe('an orphan', () => {
  it('is in the default report only where nearly all notes are linked', async () => {
    const files = { ...linked('Wiki'), 'Wiki/Lost.md': 'x', ...linked('Loose', 18), 'Loose/a.md': 'a' };
    expect(await split('orphan', files)).toEqual([['Wiki/Lost.md'], ['Loose/a.md']]);
  });

  it('is one row with the others of its folder', async () =>
    expect(await causesOf('orphan', { ...linked('Wiki'), 'Wiki/a.md': 'a', 'Wiki/b.md': 'b' })).toEqual([
      [2, 'Notes in Wiki that no other note links to.'],
    ]));

  it.each([
    ['04_outputs', 'Draft.md', 'x'],
    ['Wiki', 'README.md', 'x'],
    ['Wiki', '_category.md', 'x'],
  ])('is minor as %s/%s', async (folder, name, text) =>
    expect(await split('orphan', { ...linked(folder), [`${folder}/${name}`]: text })).toEqual([
      [],
      [`${folder}/${name}`],
    ]),
  );

  it('is never the note of a week or a month', async () =>
    expect(await pathsOf('orphan', { 'Weekly/2026-W50.md': 'w', 'Reviews/2026-11.md': 'm' })).toEqual([]));

  it.each([
    ['categories.contains(link("Films"))', true],
    ['list(categories).contains(this)', true],
    ['file.hasLink(this)', true],
    ['file.inFolder("Refs")', true],
    ['file.hasTag("seen")', true],
    ['note.kind == "film"', true],
    ['{or: [kind == "book", kind == "film"]}', true],
    ['{and: [kind == "film", rating > 3]}', true],
    ['{and: [kind == "film", {not: [file.inFolder("Refs")]}]}', false],
    ['kind == "book"', false],
    ['file.inFolder("Ref")', false],
    ['file.ext == "md"', false],
    [`'!file.name.contains("Template")'`, false],
  ])('with a Base that filters by %s, is listed: %s', async (filter, isListed) => {
    const files = {
      'Films.base': `filters:\n  and:\n    - ${filter}\nviews:\n  - type: table\n`,
      'Films.md': '![[Films.base]]',
      'Refs/Heat.md': withProperties('categories: ["[[Films]]"]', 'tags: [seen/1995]', 'kind: Film'),
    };
    expect(await pathsOf('orphan', files)).toEqual(isListed ? [] : ['Refs/Heat.md']);
  });

  it('is minor if the index lists it', async () =>
    expect(await split('index-only', { 'index.md': '[[A]]', 'A.md': 'a' })).toEqual([[], ['A.md']]));
});

it('an active map or concept is minor, active work is not, and passed work is not stale', async () => {
  const old = (...lines) => withProperties('updated: 2020-01-01', ...lines);
  const files = {
    'routes.json': { routes: { work: { path: 'Course', staleAfterDays: 30 } } },
    'Launch.md': old('status: active'),
    'wiki/Move.md': old('status: active', 'type: project'),
    'wiki/Half.md': old('status: in progress'),
    'Topic.md': old('status: active', 'type: moc'),
    'concepts/Idea.md': old('status: active'),
    'wiki/On tasks.md': old('status: active', 'type: concept', 'tags: [planning]'),
    'Projects/Roof.md': old('status: active', 'type: repair'),
    'Projects/Projects.md': old('status: active', 'type: moc'),
    'Course/One.md': old('status: pass'),
  };
  expect(await split('stale', files)).toEqual([
    ['Launch.md', 'Projects/Roof.md', 'wiki/Half.md', 'wiki/Move.md'],
    ['Projects/Projects.md', 'Topic.md', 'concepts/Idea.md', 'wiki/On tasks.md'],
  ]);
});

it.each([
  [['pyproject.toml', 'main.py', 'mcp/server.py']],
  [['package.json', 'next-env.d.ts', 'tool.mjs', 'components.json']],
  [['tsconfig.json', 'globals.d.ts']],
  [['kit/__init__.py', 'kit/sub/run.py']],
  [['app/a.py', 'app/b.py', 'app/c.sh']],
])('the source code in %j is not stray', async (paths) => {
  const files = { 'routes.json': {}, 'dump.csv': '', ...Object.fromEntries(paths.map((path) => [path, ''])) };
  expect(await pathsOf('stray-file', files)).toEqual(['dump.csv']);
});

it('a folder that notes are to be moved to need not be there yet', async () =>
  expect(
    await subjectsOf('stale-instruction', { 'AGENTS.md': 'When done, move to `_old/`. Read `Plans/`.' }),
  ).toEqual(['Plans']));

it.each([
  'Follow [[backlinks]] to gather what is known.',
  'The runbook is `shop-erp/docs/runbook.md`.',
  'Each hub is the guide, so we need no separate `instructions.md`.',
  'Use the hub rather than an `instructions.md`.',
  '用既有 hub，不另起 `instructions.md` 重複。',
  '`Plans/author_statusid.md` holds the article.',
  '不要把内容复制到 `content/`。',
  'Không cần `instructions.md`.',
])('%s names nothing that has to be there', async (text) =>
  expect(await subjectsOf('stale-instruction', { 'AGENTS.md': `${text}\n\nRead \`Plans/\`.` })).toEqual([
    'Plans',
  ]),
);

it('a saved page’s links to its own elements are minor, and those to headings are not', async () => {
  const files = { 'A.md': '[Skip](#main-content) [1](#S1.F1)', 'B.md': '[[C#gone]]', 'C.md': '[[#Gone]]' };
  expect(await split('broken-heading-link', files)).toEqual([
    ['B.md', 'C.md'],
    ['A.md', 'A.md'],
  ]);
});

it('sources that moved to one folder are one row', async () => {
  const files = {
    'A.md': withProperties('sources: [raw/posts/one.md, raw/posts/two.md]'),
    ...emptyNotes('raw/acme/posts/one.md', 'raw/acme/posts/two.md'),
  };
  expect(await causesOf('missing-source', files)).toEqual([
    [2, 'Links that look in raw/posts for files that are in raw/acme/posts.'],
  ]);
});

it('a token is no secret in the address of a picture on GitHub, but is anywhere else', async () => {
  const token = ['eyJhbGciOiJIUzI1NiJ9', 'eyJpc3MiOiJnaXRodWIifQ', 'k3v9Qm2LpR7sT1uW4yZ8'].join('.');
  const files = {
    'A.md': `![](https://private-user-images.githubusercontent.com/1/2-a.png?jwt=${token})`,
    'B.md': `![](https://intranet.test/1/2-a.png?jwt=${token})`,
  };
  expect(await pathsOf('secret', files)).toEqual(['B.md']);
});

it('in raw sources a web token is minor, and secrets of another kind are one row', async () => {
  const token = ['eyJhbGciOiJIUzI1NiJ9', 'eyJpc3MiOiJnaXRodWIifQ', 'k3v9Qm2LpR7sT1uW4yZ8'].join('.');
  const text = `${token} ${TOKEN}`;
  const rows = rowsOf(await findingsOf('secret', { 'A.md': text, 'raw/B.md': text, 'raw/C.md': text }));
  expect(rows.map((row) => [row[0].subject, row.length, row[0].minor])).toEqual([
    ['github-token', 1, undefined],
    ['jwt', 1, undefined],
    ['github-token', 2, undefined],
    ['jwt', 2, true],
  ]);
});

it('a note is not missing from an index that has an entry of its name, or of nearly that', async () => {
  const files = {
    ...linked('Projects'),
    'index.md': `${Object.keys(linked('Projects'))
      .map((path) => `[[${path}]]`)
      .join(' ')} [[Acme]] [[new-shed]]`,
    'Projects/New Shed.md': 'More work',
    'Firms/Acme.md': 'The firm',
    'Projects/Acme.md': 'The work',
    'Projects/Roof.md': 'Other work',
  };
  expect(await pathsOf('not-in-index', files)).toEqual(['Projects/Roof.md']);
});

it.each([
  ['> **Source:** Board | **Status:** Completed | **Date:** 2020-01-01', false],
  ['- 状态：已完成', false],
  ['**Status**: ✅ Done (May)', false],
  ['Status: not done', true],
  ['## First step\nStatus: done', true],
])('an old note that opens with %j is stale: %s', async (line, isStale) => {
  const files = {
    'routes.json': { routes: { work: { path: 'Work', staleAfterDays: 30 } } },
    'Work/A.md': `${withProperties('updated: 2020-01-01')}# Plan\n\n${line}\n`,
    'Work/B.md': `${withProperties('updated: 2020-01-01', 'status: open')}${line}\n`,
  };
  expect(await pathsOf('stale', files)).toEqual(isStale ? ['Work/A.md', 'Work/B.md'] : ['Work/B.md']);
});

it('a missing folder that is kept out of Git is minor', async () => {
  const files = { 'AGENTS.md': 'Read `Plans/` and `Inbox/CV.md`.', '.gitignore': '*.log\r\n/Inbox/\r\n' };
  const findings = await findingsOf('stale-instruction', files);
  expect(findings.map(({ subject, minor }) => [subject, minor])).toEqual([
    ['Plans', undefined],
    ['Inbox/CV.md', true],
  ]);
});

it('one row holds all invalid properties, all empty notes, all that an index lacks or all that is past a limit', async () => {
  const listed = { ...linked('a'), ...linked('b') };
  const files = {
    ...listed,
    'routes.json': { routes: { work: { path: 'Work', staleAfterDays: 30 } } },
    'index.md': `${Object.keys(listed)
      .map((path) => `[[${path}]]`)
      .join(' ')}`,
    'a/Bad.md': withProperties('a: b: c'),
    'b/Bad too.md': withProperties('a: 1', 'a: 2'),
    ...emptyNotes('c/Empty.md', 'd/Empty.md'),
    ...each(2, (at) => [`Work/w${at}.md`, withProperties('updated: 2020-01-01')]),
  };
  for (const rule of ['unreadable-file', 'empty-note', 'not-in-index', 'stale'])
    expect(
      (await causesOf(rule, files)).map(([count]) => count),
      rule,
    ).toEqual([2]);
});

it.each([
  [{ 'AGENTS.md': 'Check in with me.' }, true],
  [{ 'AGENTS.md': 'Hermes, check in with me.' }, undefined],
  [{ 'AGENTS.md': 'Rules', 'CLAUDE.md': 'Mine' }, undefined],
])('a risk to the instructions in %j is minor: %s', async (files, minor) =>
  expect((await findingsOf('instructions-at-risk', files)).map((one) => one.minor)).toEqual([minor]),
);

it('blank drawings are no duplicates', async () => {
  const blank = withProperties('excalidraw-plugin: parsed') + 'x'.repeat(300);
  expect(await pathsOf('duplicate-note', { 'One.md': blank, 'Two.md': blank })).toEqual([]);
});

it.each([
  ['- ❌ `two-ideas.md` — two in one', true],
  ['节点 [[X]] 已 14 天未复习', true],
  ['Read `Style.md` first.', false],
  ['先读 [[Style]]。', false],
  ['`Style.md` is the law. Read `Style.md` first. `Style.md` is short.', false],
  ['`Plans/` holds the plans.', false],
  ['`Work/Moved.md` has the plan.', false],
  ['The other app has `Plans/` too.', true],
  ['- Ideas are in `Plans/`', false],
  [`We use ${'much and '.repeat(50)}more, and a big \`Plans/\` is vendored.`, true],
  [`- The other app is ${'very '.repeat(20)}large, most of it in \`Plans/\``, true],
])('what %j names is missing, and that is minor: %s', async (text, minor) =>
  expect(await split('stale-instruction', { 'AGENTS.md': text, 'Old/Moved.md': 'x' })).toEqual(
    minor ? [[], ['AGENTS.md']] : [['AGENTS.md'], []],
  ),
);

describe('missing attachments', () => {
  const showing = (count) => each(count, (at) => [`n${at}.md`, `![[photo ${at}.png]]`]);

  it.each([
    ['a few, of a type that the vault has none of', showing(9), 9],
    ['many, of a type that the vault has none of', showing(10), 0],
    ['many, beside others of their type', { ...showing(10), 'kept.png': '' }, 10],
    ['in a folder that is not here', { 'A.md': '![[assets/x.png]]', 'kept.png': '' }, 0],
    ['in a folder that is here', { 'A.md': '![[assets/x.png]]', 'assets/y.png': '' }, 1],
    ['in a folder that only has a namesake', { 'A.md': '![](images/x.png)', 'B/images/y.png': '' }, 0],
  ])('that are %s give this many in the report', async (_, files, count) =>
    expect((await split('broken-link', files))[0]).toHaveLength(count),
  );
});

it('notes of nearly one name are one row for their folder, unless a symbol tells them apart', async () => {
  const names = ['Multi-factor', 'Multifactor', 'Price to book', 'Price-to-book', '🐤TL;DR', 'tldr'];
  const files = Object.fromEntries(names.map((name) => [`Terms/${name}.md`, name]));
  expect(await causesOf('duplicate-note', files)).toEqual([
    [2, 'Notes in Terms that have nearly the name of another there.'],
  ]);
});

it('a folder’s age limit is not for the note that describes it', async () => {
  const old = withProperties('updated: 2020-01-01');
  const files = {
    'routes.json': { routes: { work: { path: 'Work', staleAfterDays: 30 } } },
    'Work/Map.md': withProperties('updated: 2020-01-01\ntype: moc'),
    ...Object.fromEntries(
      ['Work', 'index', '_template', 'Plan', 'Site/Site'].map((name) => [`Work/${name}.md`, old]),
    ),
  };
  expect((await pathsOf('stale', files)).sort()).toEqual(['Work/Plan.md', 'Work/Site/Site.md']);
});

it('a current note is not aged by a date from before it was made', async () => {
  const note = (created) =>
    `${withProperties(`status: current\ncreated: ${created}`)}Coverage is full as of 2020-01-02.`;
  const files = {
    'Fact.md': note('2026-12-01'),
    'State.md': note('2020-01-01'),
    'memory.md': 'Last updated: 2020-01-02',
  };
  expect(await pathsOf('stale', files)).toEqual(['State.md']);
});

it('an unlinked note that others start from is minor', async () => {
  const files = {
    ...linked('Notes', 60),
    'Notes/Hub.md': Array.from({ length: 10 }, (_, at) => `[[n${at}]]`).join(' '),
    'Notes/Shelf.md': '![[Books.base]]',
    'Notes/Lost.md': '[[n1]]',
    'Books.base': '',
  };
  expect(await split('orphan', files)).toEqual([['Notes/Lost.md'], ['Notes/Hub.md', 'Notes/Shelf.md']]);
});

it.each([
  ['Be brief.', 'Be kind.', false],
  ['Claude has CLAUDE.md.', 'Be kind.', true],
  ['Be brief.', 'The folders are in routes.json.', true],
])('an AGENTS.md of %j beside a CLAUDE.md of %j is minor: %s', async (agents, claude, minor) =>
  expect(
    await split('instructions-at-risk', { 'routes.json': {}, 'AGENTS.md': agents, 'CLAUDE.md': claude }),
  ).toEqual(minor ? [[], ['AGENTS.md']] : [['AGENTS.md'], []]),
);

it('a place that is made on first use is not looked for in other folders', async () =>
  expect(
    await pathsOf('broken-route', { 'routes.json': { memory: 'Memory' }, 'Old/agent/memory/a.md': 'x' }),
  ).toEqual([]));

it('stale notes are one row for each limit or status', async () => {
  const old = (status) => withProperties(`updated: 2020-01-01\nstatus: ${status}`);
  const files = {
    'routes.json': { routes: { work: { path: 'Work', staleAfterDays: 30 } } },
    ...each(2, (at) => [`Work/${at}.md`, old('active')]),
    ...each(3, (at) => [`Plan ${at}.md`, old('wip')]),
  };
  expect((await causesOf('stale', files)).map(([count]) => count).sort()).toEqual([2, 3]);
});

it('a note that DB Folder lists is no orphan', async () =>
  expect(
    await pathsOf('orphan', {
      'A/Table.md': withProperties('database-plugin: basic'),
      'A/Row.md': 'x',
      'B/Lost.md': 'x',
    }),
  ).toEqual(['B/Lost.md']));

it('a relative link to a README does not mean the vault’s own', async () =>
  expect(
    await findingsOf('broken-link', { 'README.md': 'x', 'a/b/c/Copy.md': '[up](../../README.md)' }),
  ).toEqual([expect.not.objectContaining({ suggestion: 'README.md' })]));

it('instructions may name a note by its number', async () =>
  expect(
    await subjectsOf('stale-instruction', {
      'AGENTS.md': 'Read `state/03c` and `state/04`.',
      'state/03c-plans.md': 'x',
    }),
  ).toEqual(['state/04']));

it('a link to the note’s own folder is not broken', async () =>
  expect(await pathsOf('broken-link', { 'README.md': '[here](.)' })).toEqual([]));

it('an index does not lack a note whose link it has miswritten', async () => {
  const listed = Array.from({ length: 9 }, (_, at) => `[[n${at}]]`).join(' ');
  const files = {
    ...linked('W', 9),
    'W/index.md': `${listed} [a](/W/Two words.md)`,
    'W/Two words.md': 'x',
    'W/Lost.md': 'x',
  };
  expect(await pathsOf('not-in-index', files)).toEqual(['W/Lost.md']);
});

it('encoded data is no AWS key', async () =>
  expect(
    await pathsOf('secret', {
      'Font.md': `${'AK'}IAAAEAAGABAAQAAIAC`,
      'Key.md': `${'AK'}IAQ7RT2M4ZP9WB3KLD`,
    }),
  ).toEqual(['Key.md']));

it.each([
  [
    'differ in case',
    each(20, (at) => [`n${at}.md`, at % 2 ? '[[Rate]]' : '[[rate]]']),
    /^Links that many notes have/,
  ],
  ['many notes have', each(10, (at) => [`n${at}.md`, '[[Rate]] [[Yield]]']), /^Links that many notes have/],
  ['have backslashes', { 'Home.md': '[[a\\Plan]] [[a\\Gone]] [[a\\b]]', 'a/Plan.md': 'x' }, /backslashes/],
  ['name a term with a slash', { 'A.md': '[[Forward P/E]]' }, /^Links to "Forward P\/E"/],
  [
    'fit several files',
    { 'A.md': '[[Bonds: Part 1]]', 'a/Bonds Part 1.md': 'x', 'b/Bonds Part 1.md': 'y' },
    /several files/,
  ],
])('dead links that %s are one row that says so', async (_, files, cause) =>
  expect(await causesOf('broken-link', files)).toEqual([[expect.any(Number), expect.stringMatching(cause)]]),
);

it.each([
  ['[[b\\Plan]]', { 'a/Plan.md': 'x', 'b/Plan.md': 'y' }, 'b/Plan.md'],
  ['[[Sketch]]', { 'Sketch.excalidraw': '{}' }, 'Sketch.excalidraw'],
  ['[[Best setup]]', { 'Best\u200b setup.md': 'x' }, 'Best\u200b setup.md'],
  ['[[Future value]]', { 'Futures value.md': 'x' }, undefined],
])('the dead link %s among %j is meant for %s', async (link, files, suggestion) =>
  expect(
    (await findingsOf('broken-link', { 'Home.md': link, ...files })).map((finding) => finding.suggestion),
  ).toEqual([suggestion]),
);
