// @vitest-environment jsdom
import { expect, test } from 'vitest';
import { HELD_BACK, hostForTest, record } from './fixture';
import { linktextsOf, parseNote } from './metadata/parse-note';

const EVENTS = ['changed', 'deleted', 'resolve', 'resolved'];

test('the index trails a write, and links trail the cache', async () => {
  const host = await hostForTest({ files: { 'a.md': '', 'b.md': '' }, ...HELD_BACK });
  const { vault, metadataCache } = host.app;
  const events = record(metadataCache, EVENTS, record(vault, ['modify']));
  let linksDuringChanged;
  metadataCache.on('changed', () => (linksDuringChanged = metadataCache.resolvedLinks['a.md']));

  await vault.append(vault.getFileByPath('a.md'), '[[b]]');
  expect(metadataCache.getCache('a.md')).toEqual({});
  await host.settle();
  expect(events).toEqual(['modify a.md', 'changed a.md', 'resolve a.md', 'resolved']);
  expect(linksDuringChanged).toEqual({});
  expect(metadataCache.resolvedLinks['a.md']).toEqual({ 'b.md': 1 });
});

test('a link is resolved again when its target comes or goes', async () => {
  const host = await hostForTest({ files: { 'a.md': '[[Later.md#Part]]' } });
  const { metadataCache } = host.app;
  host.disk.write('x/later.md', '');
  await host.settle();
  expect(metadataCache.resolvedLinks['a.md']).toEqual({ 'x/later.md': 1 });

  const events = record(metadataCache, EVENTS);
  host.disk.remove('x/later.md');
  await host.settle();
  expect(events).toEqual(['deleted x/later.md', 'resolve a.md', 'resolved']);
  expect(metadataCache.unresolvedLinks).toEqual({ 'a.md': { Later: 1 } });
});

test('JSON is not parsed, and a canvas links through its cards', async () => {
  const nodes = [
    { type: 'file', file: 'data.json' },
    { type: 'text', text: '[[a]]' },
    { type: 'group', background: 'sky.png' },
  ];
  const files = {
    'a.md': '',
    'data.json': '"[[a]]"',
    'sky.png': '',
    'Map.canvas': JSON.stringify({ nodes }),
  };
  const { metadataCache } = (await hostForTest({ files: { ...files, 'Broken.canvas': '{' } })).app;
  expect(metadataCache.getCache('data.json')).toEqual({});
  expect(metadataCache.resolvedLinks).toEqual({
    'a.md': {},
    'Broken.canvas': {},
    'Map.canvas': { 'data.json': 1, 'a.md': 1, 'sky.png': 1 },
  });
});

// Observed in Obsidian 1.13.7 by the authors of pvliesdonk/markdown-vault-mcp.
test.each([
  ['Note', 'a/b/From.md', ['Note.md', 'zzzz/Note.md', 'a/b/Note.md'], 'Note.md'],
  ['Note', 'zzzz/From.md', ['zzzz/Note.md', 'a/b/Note.md'], 'zzzz/Note.md'],
  ['Note', 'From.md', ['zzzz/Note.md', 'a/b/Note.md'], 'a/b/Note.md'],
  ['Note', 'zzzz/deep/From.md', ['zzzz/Note.md', 'a/b/Note.md', 'b/Note.md'], 'b/Note.md'],
  ['b/Note', 'a/b/From.md', ['zzzz/Note.md', 'a/b/Note.md', 'b/Note.md'], 'b/Note.md'],
  ['b/Note', 'From.md', ['a/b/Note.md'], 'a/b/Note.md'],
  ['../y', 'a/From.md', ['y.md'], 'y.md'],
])('[[%s]] in %s, among %j, leads to %s', async (link, source, paths, expected) => {
  const { app } = await hostForTest({ files: Object.fromEntries(paths.map((path) => [path, ''])) });
  expect(app.metadataCache.getFirstLinkpathDest(link, source).path).toBe(expected);
});

test.each([
  ['[[a#b|label]] ![[c.png]]', ['a#b', 'c.png']],
  ['[x](My%20Note.md) [x](<My Note.md>) [x](My Note.md)', ['My Note.md', 'My Note.md']],
  ['[x](https://example.com) [x](%zz) [x]()', []],
  ['[[Sq]uare]] [[outer [[inner]] ]] [[two\nlines]] [[]]', ['Sq]uare', 'inner']],
  ['| h |\n|---|\n| [[a\\|label]] |', ['a']],
  ['`[[a]]` <!-- [[b]] --> $x [[c]]$ %% [[d]] %%\n\n```\n[[e]]\n```', ['d']],
  ['$5 for [[a]] and $6', ['a']],
  ['[^1]: [[a]]\n\n[ref]: b.md', ['a']],
])('%j holds the links %j', (text, links) => {
  expect(linktextsOf(parseNote(text))).toEqual(links);
});

test('a note is cached with its properties, headings and positions', () => {
  const cache = parseNote(
    '---\nup: ["[[Home]]"]\nday: 2026-01-02\n---\n# Title\n\n- `[[a]]`\n- `[[a]]` [[a]]\n',
  );
  expect(cache.frontmatter).toEqual({ up: ['[[Home]]'], day: '2026-01-02' });
  expect(cache.frontmatterLinks).toMatchObject([{ key: 'up.0', link: 'Home' }]);
  expect(cache.headings).toMatchObject([{ heading: 'Title', level: 1, position: { start: { line: 4 } } }]);
  expect(cache.sections.map(({ type }) => type)).toEqual(['yaml', 'heading', 'list']);
  expect(cache.links).toMatchObject([{ position: { start: { line: 7, col: 10 }, end: { col: 15 } } }]);
  expect(cache).not.toHaveProperty('embeds');
});

test('invalid YAML gives no properties and no error', () => {
  const cache = parseNote('---\na: [\n---\n');
  expect(cache).toEqual({ sections: [expect.objectContaining({ type: 'yaml' })] });
});
