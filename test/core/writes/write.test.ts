import { describe, expect, it } from 'vitest';
import { listLog } from '../../../src/core/app/list-log';
import { undo } from '../../../src/core/app/undo/operations';
import { textHash } from '../../../src/core/base/hash';
import { explainRoute } from '../../../src/core/writes/explain-route';
import { runningJob } from '../../support/records';
import { writable } from '../../support/writes';

async function afterWriting(before, mode, text, options) {
  const { vault, write } = writable({ 'Free/a.md': before });
  await write('Free/a.md', mode, text, options);
  return vault.read('Free/a.md');
}

async function failureOf(before, mode, text, options, path = 'Free/a.md') {
  const { vault, write } = writable({ [path]: before });
  const stored = vault.read(path);
  const error = await write(path, mode, text, options).catch((failure) => failure);
  expect([vault.read(path), vault.paths('Signoff').filter((each) => !each.includes('/logs/'))]).toEqual([
    stored,
    [],
  ]);
  return `${error.code}: ${error.message}`;
}

describe('append', () => {
  it.each([
    ['a\n', 'b', 'a\nb\n'],
    ['a', 'b', 'a\nb'],
    ['', 'b\n', 'b\n'],
    ['\ufeffa\r\n', 'b\nc', '\ufeffa\r\nb\r\nc\r\n'],
    ['a\n', '$& $1 \\n', 'a\n$& $1 \\n\n'],
  ])('to %j adds whole lines, in its line ends', async (before, text, after) => {
    expect(await afterWriting(before, 'append', text)).toBe(after);
  });

  const NOTE =
    '---\n# Log\n---\n# A\n## B\none\n### Sub\ntwo\n\n```\n## C\n```\n\n## C\n\n# Other\n## C\nthree';

  it.each([
    ['B', 'two\n\n```\n## C\n```\nX\n\n## C'],
    ['## b', '```\nX\n\n## C'],
    ['A > C', '## C\nX\n\n# Other'],
    ['Other > C', 'three\nX'],
  ])('under %j goes to the end of that section', async (heading, around) => {
    const after = await afterWriting(NOTE, 'append', 'X', { heading });
    expect([after.includes(around), after.replace('\nX', '')]).toEqual([true, NOTE]);
  });

  it.each([
    ['## Log\n- a\n\n%%\n## Hidden\n%%\n', 'Log'],
    ['## Log\n- a\n\n%% kanban:settings\n```\n{}\n```\n%%', 'Log'],
    ['## Log\n- a\n\n%% kanban:settings\n```\n{}\n```\n%%', undefined],
  ])('to %j goes before the closing comment, not into or after it', async (note, heading) => {
    expect(await afterWriting(note, 'append', '- b', { heading })).toBe(note.replace('- a', '- a\n- b'));
  });

  it('under a heading that is ambiguous or missing adds nothing, and lists the headings', async () => {
    expect(await failureOf(NOTE, 'append', 'X', { heading: 'C' })).toMatch(
      /^invalid-input.*A > C; Other > C/,
    );
    expect(await failureOf(NOTE, 'append', 'X', { heading: 'Log' })).toMatch(/^not-found.*It has: A; A > B/);
  });

  it("makes a note that is not there, such as the day's", async () => {
    const { vault, write } = writable({
      'routes.json': { daily: { path: 'Days', write: 'append' }, policy: { timezone: 'Asia/Tokyo' } },
    });
    vault.setNow('2026-12-24T22:00:00Z');
    await write('daily', 'append', '- one', { heading: 'Log' });
    await write('daily', 'append', '- two', { heading: 'Log' });
    expect(vault.read('Days/2026-12-25.md')).toBe('## Log\n\n- one\n- two\n');
  });
});

describe('edit', () => {
  it('puts its text in literally, and finds across CRLF and NFD', async () => {
    expect(
      await afterWriting(`a\r\n${'việc'.normalize('NFD')}\r\nc`, 'edit', "$&$'\nb", { find: 'a\nviệc' }),
    ).toBe("$&$'\r\nb\r\nc");
  });

  it.each([
    ['', /^invalid-input.*"find" must not be empty/],
    ['x', /^invalid-input.*is not in/],
    ['aa', /^invalid-input.*line 1 and line 1/],
    [undefined, /^invalid-input.*"find" is missing/],
  ])('must find %j exactly once', async (find, error) => {
    expect(await failureOf('aaa', 'edit', 'b', { find })).toMatch(error);
  });

  it.each([
    ['Q3 Planning', 'Q3: Planning', 'break the properties of Free/a.md at line 2'],
    ['---\nBody', 'Body', 'into text'],
    ['---\ntitle', 'Intro\n---\ntitle', 'into text'],
    ['title:', 'signoff_status:', '"signoff"'],
  ])('of %j to %j is refused', async (find, text, cause) => {
    expect(await failureOf('---\ntitle: Q3 Planning\n---\nBody', 'edit', text, { find })).toMatch(
      new RegExp(`^refused.*${cause}`),
    );
  });

  it('never parts a letter from its accent, and counts every Unicode form', async () => {
    expect(await failureOf('mua cá'.normalize('NFD'), 'edit', 'rau', { find: 'ca' })).toMatch('is not in');
    expect(await failureOf(`Việt ${'Việt'.normalize('NFD')}`, 'edit', 'x', { find: 'Việt' })).toMatch(
      'more than once',
    );
  });

  it('that would break a base is refused', async () => {
    expect(await failureOf('views: []', 'edit', '', { find: ']' }, 'Free/a.base')).toMatch(/^refused/);
  });

  it('of a file that is not UTF-8, or that would break a canvas, is refused', async () => {
    expect(await failureOf(Buffer.from('caf\xe9', 'latin1'), 'edit', 'b', { find: 'c' })).toMatch(
      /^refused.*not UTF-8/,
    );
    expect(await failureOf('{"nodes": []}', 'edit', '', { find: ']' }, 'Free/a.canvas')).toMatch(
      /^refused.*line 1/,
    );
  });
});

describe('property', () => {
  const NOTE = "\ufeff---\r\n# why\r\ndate: 2026-03-16\r\ntitle: 'Q'  # mine\r\ntags: [a]\r\n---";

  it.each([
    ['tags', '[a, b]', 'tags: [a, b]'],
    ['n', '12', 'tags: [a]\r\nn: 12'],
    ['n', '007', 'tags: [a]\r\nn: "007"'],
    ['n', 'true', 'tags: [a]\r\nn: true'],
    ['up', '[[Home]]', 'tags: [a]\r\nup: "[[Home]]"'],
    ['q', 'a: b\n---', 'tags: [a]\r\nq: "a: b\\n---"'],
  ])('%s = %j leaves every other line as it is', async (key, text, lines) => {
    expect(await afterWriting(NOTE, 'property', text, { key })).toBe(NOTE.replace('tags: [a]', lines));
  });

  it('creates no note that is missing', async () => {
    const { vault, write } = writable();
    await expect(write('Free/a.md', 'property', 'x', { key: 'a' })).rejects.toMatchObject({
      code: 'not-found',
    });
    expect(vault.paths()).toEqual(['routes.json']);
  });
});

describe('create and replace', () => {
  it('never overwrite by surprise', async () => {
    expect(await failureOf('mine', 'create', 'x')).toMatch(/^conflict/);
    expect(await failureOf('edited since', 'replace', 'x', { base: textHash('as read') })).toMatch(
      /^conflict.*Read it again/,
    );
    expect(await failureOf('a', 'replace', 'x', { find: 'a' })).toMatch(/^invalid-input.*mode edit/);
    expect(await afterWriting('mine', 'replace', 'x')).toBe('mine');
  });

  it('replace with the base that route gives, keeping BOM and line ends', async () => {
    const { vault, write } = writable({ 'Free/a.md': '\ufeffa\r\n' });
    const { hash } = await vault.as('codex')(explainRoute, { target: 'free:a' });
    const result = await write('free:a', 'replace', 'b\nc\n', { base: hash });
    expect([vault.read('Free/a.md'), result.hash]).toEqual([
      '\ufeffb\r\nc\r\n',
      textHash('\ufeffb\r\nc\r\n'),
    ]);
  });

  it('stop at 4 MB, and keep every file of ours under 5', async () => {
    const big = (word) => `${word} line of text\n`.repeat(230_000);
    const { vault, write } = writable({ 'Propose/a.md': big('old') });
    await expect(write('Free/b.md', 'create', '中'.repeat(1_400_000))).rejects.toThrow('limit of 4 MB');
    const { hash } = await write('Free/a.md', 'create', big('one'));
    await write('Free/a.md', 'replace', big('two'), { base: hash });
    await expect(write('Free/a.md', 'append', big('more').slice(0, 400_000))).rejects.toThrow(
      'limit of 4 MB',
    );
    await expect(write('Propose/a.md', 'replace', big('new'))).rejects.toThrow('smaller steps');
    expect(Math.max(...Object.values(vault.snapshot()).map((text) => Buffer.byteLength(text)))).toBeLessThan(
      5_000_000,
    );
  });
});

describe('a last-changed property', () => {
  // The clock stands at 18:00 on Friday, 25 December 2026, in Shanghai.
  it.each([
    ['updated: 2026-01-02', 'updated: 2026-12-25'],
    ['date modified: "2026/1/2 9:05"  # c', 'date modified: "2026/12/25 18:00"  # c'],
    ["Last_Updated: '2026-01-02T03:04:05+07:00'", "Last_Updated: '2026-12-25T18:00:00+08:00'"],
    ['modified: 2026-01-02T03:04:05Z', 'modified: 2026-12-25T10:00:00Z'],
    ['updated: 2026年1月2日', 'updated: 2026年12月25日'],
    ['updated: 20260102', 'updated: 20261225'],
    ['updated: 1700000000', 'updated: 1798192800'],
    ['updated: 23/01/2026', 'updated: 25/12/2026'],
    [
      'date modified: Monday, March 2nd 2026, 9:05:00 am',
      'date modified: Friday, December 25th 2026, 6:00:00 pm',
    ],
    ['updated: 2 Mar 2026', 'updated: 25 Dec 2026'],
    ...[
      'updated: 01/02/2026',
      'updated: never',
      'modified: true',
      'last_verified: 2020-01-01',
      'reviewed: 2020-01-01',
    ].map((line) => [line, line]),
  ])('%s becomes %s', async (before, after) => {
    expect(await afterWriting(`---\n${before}\n---\n`, 'append', 'x')).toBe(`---\n${after}\n---\nx\n`);
  });

  it('stays as the agent set it', async () => {
    expect(
      await afterWriting('---\nupdated: 2026-01-02\n---\n', 'property', '2026-06-01', { key: 'updated' }),
    ).toContain('2026-06-01');
  });
});

describe('a write', () => {
  it('is logged with its hashes, reason and job, and answers with a link', async () => {
    const { vault, write } = writable({ 'Free/计划 (1).md': 'a\n' });
    await runningJob(vault);
    const { id, link } = await write('free:计划 (1)', 'append', 'b', { reason: 'Why', job: 'j1' });
    expect((await vault.person(listLog, { limit: 1 })).entries).toMatchObject([
      {
        id,
        agent: 'codex',
        action: 'write',
        mode: 'append',
        summary: 'Why',
        job: 'j1',
        before: textHash('a\n'),
        after: textHash('a\nb\n'),
      },
    ]);
    expect(link).toMatch(
      /^obsidian:\/\/open\?vault=signoff-\w+&file=Free%2F%E8%AE%A1%E5%88%92%20%281%29\.md$/,
    );
  });

  it('that changes nothing writes and proposes nothing', async () => {
    const { vault, write } = writable({ 'Propose/a.md': 'same' });
    expect(await write('Propose/a.md', 'replace', 'same')).toMatchObject({
      id: null,
      message: expect.stringContaining('nothing was changed'),
    });
    expect(vault.paths('Signoff')).toEqual([]);
  });
});

it("the first append of a day starts its note from the person's template, and is undone alone", async () => {
  const routes = { daily: { path: 'Daily', write: 'append' }, templates: 'Templates' };
  const { vault, write } = writable({
    'routes.json': { routes },
    'Templates/Daily.md': '# {{date}}\n\n## Log\n\n## Wins\n',
  });
  const { id, path } = await write('daily', 'append', '- One', { heading: 'Log' });
  expect(vault.read(path)).toMatch(/^# 2026-12-25\n\n## Log\n+- One\n\n## Wins\n$/);
  await vault.as('codex')(undo, { id });
  expect(vault.read(path)).toBe('# 2026-12-25\n\n## Log\n\n## Wins\n');
  expect(
    vault.read((await write('daily:2026-12-26', 'append', '- Two', { heading: 'Other' })).path),
  ).not.toContain('Wins');
});
