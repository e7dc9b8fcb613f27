import { describe, expect, it } from 'vitest';
import { writeNote } from '../../../../src/core/app/write';
import { findOperations } from '../../../../src/core/vault/search/operations';
import { failure, finding } from './finding';

describe('naming a note', () => {
  const FILES = {
    'routes.json': {
      routes: { work: 'Work', board: 'Work/Kanban.md', gone: 'Gone.md', daily: 'Days', archive: 'Old' },
    },
    ...Object.fromEntries(
      [
        ...[
          '06｜学习资产',
          'Sub/06 Other',
          'Sub/07 Seven',
          'Sub/071 More',
          'Plan',
          'Work/Plan',
          'Work/Kanban',
          'Sub/gone',
        ],
        ...[
          'Days/2026-12-25',
          'Sub/2026-12-24',
          'Sub/Kế hoạch tuần',
          'Sub/Node.js',
          'Sub/🧀 Cheese',
          'Sub/Budget',
          'Old/Budget',
        ],
        ...['A/Twin', 'B/C/Twin', 'Trips/Trips', 'Sub/问题（一）'],
      ].map((name) => [`${name}.md`, 'Text']),
    ),
    'Sub/Gateway.md': `---\naliases: [Reverse proxy, "k8s:ingress", 'Ann''s', Budget]\ntitle: The edge\n---\n`,
    'Sub/Map.canvas': '{}',
  };

  it.each([
    ['work:Plan', 'Work/Plan.md'],
    ['work/plan.MD', 'Work/Plan.md'],
    ['board', 'Work/Kanban.md'],
    ['daily', 'Days/2026-12-25.md'],
    ['Plan', 'Plan.md'],
    ['kanban', 'Work/Kanban.md'],
    ['[[Kanban|the board]]', 'Work/Kanban.md'],
    ['![[C/Twin#^block]]', 'B/C/Twin.md'],
    ['[[gone]]', 'Sub/gone.md'],
    ['reverse PROXY', 'Sub/Gateway.md'],
    ['k8s:ingress', 'Sub/Gateway.md'],
    ["Ann's", 'Sub/Gateway.md'],
    ['The edge', 'Sub/Gateway.md'],
    ['Budget', 'Sub/Budget.md'],
    ['06', '06｜学习资产.md'],
    ['０６', '06｜学习资产.md'],
    ['06|学习资产', '06｜学习资产.md'],
    ['学习资产', '06｜学习资产.md'],
    ['Sub/06', 'Sub/06 Other.md'],
    ['07', 'Sub/07 Seven.md'],
    ['7', 'Sub/07 Seven.md'],
    ['问题(一)', 'Sub/问题（一）.md'],
    ['ke hoach tuan', 'Sub/Kế hoạch tuần.md'],
    ['cheese', 'Sub/🧀 Cheese.md'],
    ['Node.js', 'Sub/Node.js.md'],
    ['Map.canvas', 'Sub/Map.canvas'],
    ['Trips', 'Trips/Trips.md'],
  ])('takes %s for %s', async (name, path) => {
    expect(await finding(FILES).pathOf(name)).toBe(path);
  });

  it('takes a number or a name of another width below a route', async () => {
    const { pathOf } = finding({
      'routes.json': { guides: 'Guides' },
      'Guides/06｜学习.md': '',
      '06 Root.md': '',
    });
    expect([await pathOf('guides:06'), await pathOf('guides:06|学习')]).toEqual([
      'Guides/06｜学习.md',
      'Guides/06｜学习.md',
    ]);
  });

  it.each([
    ['Twin', 'invalid-input', '"Twin" fits 2 notes. Give one of these paths: A/Twin.md; B/C/Twin.md.'],
    ['Kanbna', 'not-found', 'Near it: Work/Kanban.md.'],
    ['学习', 'not-found', 'Near it: 06｜学习资产.md.'],
    ['daily:2026-12-24', 'not-found', 'Days/2026-12-24.md, which does not exist'],
    ['gone', 'not-found', 'Gone.md, which does not exist'],
    ['work:Budget', 'not-found', 'Work/Budget, which does not exist'],
    ['wrok:Plan', 'not-found', 'There is no route "wrok"'],
    ['work', 'invalid-input', 'Work is a folder'],
    ['Sub', 'invalid-input', 'Sub is a folder'],
  ])('says what is wrong with %s', async (name, code, message) => {
    expect(await failure(finding(FILES).read(name))).toEqual({
      code,
      message: expect.stringContaining(message),
    });
  });

  it('does not open the corpus for a path or a target', async () => {
    const { read } = findOperations({ contents: () => Promise.reject(new Error('Opened')) });
    const agent = finding(FILES).vault.as('codex');
    for (const name of ['Work/Plan.md', 'work:Plan', 'daily'])
      expect((await agent(read, { name })).text).toBe('Text');
    await expect(agent(read, { name: 'Kanban' })).rejects.toThrow('Opened');
  });

  it.each([
    ['a.png', ''],
    ['a.bin', 'a\0b'],
    ['a.md', Buffer.from([0x50, 0x4b, 0, 0, 0xff])],
  ])('refuses the binary file %s', async (path, content) => {
    expect((await failure(finding({ [path]: content }).read(path))).message).toBe(
      `${path} is not a text file, so it cannot be read here.`,
    );
  });
});

describe('reading a part', () => {
  const NOTE =
    '\ufeff---\r\na: 1\r\n---\r\n# Week\r\n## Mon\r\n\tOne\r\n### Log\r\nTwo\r\n\r\n## Tue\r\n### Log\r\nThree';
  const reading = () =>
    finding({ 'a.md': NOTE, 'routes.json': { routes: { all: { path: '', write: 'free' } } } });

  it('gives the text as stored', async () => {
    expect(await reading().read('a')).toMatchObject({ text: NOTE, from: 1, to: 12, lines: 12, next: null });
    expect(await finding({ 'a.md': '' }).read('a')).toMatchObject({ text: '', next: null });
  });

  it.each([
    ['a', { heading: 'mon' }, '## Mon\r\n\tOne\r\n### Log\r\nTwo\r\n', 5, 8],
    ['[[a#Tue#Log|x]]', {}, '### Log\r\nThree', 11, 12],
    ['a', { from: 6, to: 6 }, '\tOne\r\n', 6, 6],
    ['a', { from: 12, to: 99 }, 'Three', 12, 12],
    ['a', { heading: 'Mon', from: 8 }, 'Two\r\n', 8, 8],
  ])('reads %s with %j', async (name, part, text, from, to) => {
    expect(await reading().read(name, part)).toMatchObject({ text, from, to, lines: 12, next: null });
  });

  it.each([
    [{ heading: 'Log' }, 'Week > Mon > Log'],
    [{ heading: 'Wed' }, 'Week > Tue'],
    [{ from: 13 }, 'a.md has lines 1 to 12'],
    [{ from: 5, to: 4 }, 'select no line'],
    [{ offset: 999 }, 'start again from 0'],
  ])('refuses %j', async (part, message) => {
    expect((await failure(reading().read('a', part))).message).toContain(message);
  });

  it('gives the hash that a write takes as its base, whatever part is read', async () => {
    const { vault, read } = reading();
    const { hash } = await read('a', { heading: 'Tue', maxChars: 3 });
    const write = () =>
      vault.as('codex')(writeNote, { target: 'a', mode: 'append', text: 'More', base: hash });
    expect((await write()).outcome).toBe('written');
    expect((await failure(write())).code).toBe('conflict');
  });

  it('bounds a 3 MB note of one line, and says how to go on', async () => {
    const note = 'a😀'.repeat(600_000);
    const { read } = finding({ 'a.md': note });
    const first = await read('a');
    expect([first.text.length, first.next, first.to, first.lines]).toEqual([19_999, 19_999, 1, 1]);
    const rest = await read('a', { offset: first.next, maxChars: 2_000_000 });
    expect([first.text + rest.text === note, rest.next]).toEqual([true, null]);
  });

  it.each([1, 2, 7, 12])('gives a section whole in pieces of %i characters', async (maxChars) => {
    const section = '## B\n😀😀 one\ntwo three\n';
    const { read } = finding({ 'a.md': `## A\n${section}## C\n` });
    const pieces = [];
    for (let offset = 0; offset !== null;) {
      const { text, next } = await read('a', { heading: 'B', maxChars, offset });
      pieces.push(text);
      offset = next;
    }
    expect(pieces.join('')).toBe(section);
    expect(pieces.every((piece) => piece.isWellFormed() && piece.length <= Math.max(2, maxChars))).toBe(true);
  });

  it('cuts after a whole line where it can', async () => {
    expect(await finding({ 'a.md': 'one\ntwo\nthree\n' }).read('a', { maxChars: 10 })).toMatchObject({
      text: 'one\ntwo\n',
      to: 2,
      lines: 3,
      next: 8,
    });
  });
});

describe('listing', () => {
  const FILES = {
    'routes.json': { work: 'Work', daily: 'Days' },
    'Work/B/c/d.md': '',
    'Work/B/e.png': '',
    'Work/A/': '',
    'Work/z.md': '',
    'Work/a.md': '',
  };

  it('gives folders with their counts, then files, a page at a time', async () => {
    const { list } = finding(FILES);
    expect(await list('work', { limit: 3 })).toEqual({
      path: 'Work',
      folders: [
        { path: 'Work/A', files: 0 },
        { path: 'Work/B', files: 2 },
      ],
      files: ['Work/a.md'],
      total: 4,
      next: 3,
    });
    expect(await list('work', { offset: 3 })).toMatchObject({
      folders: [],
      files: ['Work/z.md'],
      next: null,
    });
  });

  it('takes the root, a note, and a route whose folder is not made yet', async () => {
    const { list } = finding(FILES);
    for (const root of [undefined, '', '/', '.']) expect((await list(root)).files).toEqual(['routes.json']);
    expect((await list('work:z')).files).toEqual(['Work/z.md']);
    expect(await list('daily')).toMatchObject({ path: 'Days', total: 0 });
    expect((await failure(list('Nowhere'))).code).toBe('not-found');
  });
});
