import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listChanges } from '../../../src/core/app/changes/operations';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { appendText } from '../../../src/core/markdown/edits/append-text';
import { onlyAdds } from '../../../src/core/markdown/edits/only-adds';
import { sourceContentOf } from '../../../src/core/review/facts/source-hash';
import { explainRoute } from '../../../src/core/writes/explain-route';
import { writable } from '../../support/writes';

const NOTE = 'Free/Note.md';

/** The note after one write, which must be the same with either line end. */
async function after(note, mode, text, options) {
  const results = [];
  for (const lineEnd of ['\n', '\r\n']) {
    const { vault, write } = writable({ [NOTE]: note.replaceAll('\n', lineEnd) });
    vault.setNow('2026-12-25T02:00:00Z');
    await write(NOTE, mode, text, options);
    results.push(vault.read(NOTE));
  }
  expect(results[1]).toBe(results[0].replaceAll('\n', '\r\n'));
  return results[0];
}

describe('added text', () => {
  // `@` marks where the text goes, and `~` a blank line that comes with it.
  it.each([
    ['an item, above a closing rule', '## A\n- one\n@\n---\n## B\n', '- two'],
    ['an item, above a rule with no blank line', '## A\n- one\n@---\n## B\n', '- two'],
    ['a sentence, above a closing rule', '## A\nOne.\n@\n***\n', 'Two.'],
    ['a sentence, which must not become a heading', '## A\n- one\n~@~---\n', 'Two.'],
    ['an entry, below the last of several rules', '## A\nOne\n\n---\nTwo\n\n---\n@', 'Three'],
    [
      'an item, with its list and not in a subsection',
      '## A\n- one\n\t- sub\n\n\tmore\n@\n### Done\n- old\n',
      '- two',
    ],
    ['an item, above a query', '## A\n1. one\ngoing on\n@\n```tasks\n- not done\n```\n', '2. two'],
    ['an item, last where the section has no list of its own', '## A\n### Mon\n- one\n@', '- two'],
    ['a subsection, last', '## A\n- one\n### Mon\ntext\n@', '### Tue'],
    ['a sentence after a table', '## A\n| a |\n|---|\n| 1 |\n~@', 'Text.'],
    ['a row', '## A\n| a |\n|---|\n| 1 |\n@', '| 2 |'],
    ['an item, after one that quotes a comment', '## A\n- a\n- b uses `<!--`\n- c `-->`\n- d\n@', '- e'],
    ['an item, below a heading in a comment', '## A\n<!-- like so:\n## Day\n- what\n-->\n@', '- one'],
    ['an item, not into a comment', '## A\n<!-- like so:\n- example\n-->\n@', '- one'],
    ['a row, above a remark on its table', '## A\n| a |\n|---|\n| 1 |\n@\nPrices vary.\n', '| 2 |'],
    ['a sentence, above a footer', '## A\nOne.\n@\n---\n_Kept by Lan_\n#work #home\n', 'Two.'],
    ['an entry, below a rule that starts the last', '## A\nOne\n\n---\n**Two**\n@', 'Three'],
    ['a table after a sentence', '## A\nText.\n~@', '| a |\n| --- |'],
    ['a sentence after a callout', '## A\n> [!note]\n> said\n~@', 'Text.'],
    ['more of a callout', '## A\n> [!note]\n> said\n@', '> more'],
    ['a second callout', '## A\n> [!note]\n> said\n~@', '> [!tip]'],
    ['a sentence after a block id', '## A\nA claim. ^c1\n~@', 'Text.'],
    ['an item after one with a block id', '## A\n- one ^c1\n@', '- two'],
    ['a line after a line', '## A\nOne.\n@', 'Two.'],
  ])('lands as a person would put it: %s', async (_, marked, text) => {
    expect(await after(marked.replace(/[@~]/g, ''), 'append', text, { heading: 'A' })).toBe(
      marked.replace('@', `${text}\n`).replaceAll('~', '\n'),
    );
  });

  it.each([
    ['# A\nOne.\n@\n---\n*Last updated: some day*\n', 'Two.'],
    ['| a | b |\n|---|---|\n| 1 | 2 |\n@\nPrices vary.\n', '| 3 | 4 |'],
    ['| a | b |\n|---|---|\n| 1 | 2 |\n\nPrices vary.\n@', '| 3 |'],
    ['---\ntags: [a]\n---\n_A remark_\n@', 'Two.'],
    ['One.\n\n---\n@', 'Two.'],
    ['One.\n@\n---\nUpdated: 01/02/2026\nRelated: [[B]]\n', 'Two.'],
    ['## Nov\n| a |\n|---|\n| 1 |\n\n## Dec\n@', '| 2 |'],
    ['One.\n\n---\n**Related:**\n@', '- [[X]]'],
    ['One.\n\n---\n# Related work\n@', '- [[X]]'],
    ['One.\n\n---\nUpdated: nginx, and restarted\n@', 'Two.'],
    ['One.\n\n---\nTags are now synced\n@', 'Two.'],
    ['One.\n\n---\nTwo.\n\n---\n*Three*\n@', 'Four.'],
    ['Todo\n---\n*none yet*\n@', 'Two.'],
    ['<!--\n| a |\n-->\n@', '| 2 |'],
    ['| a |\n|---|\n| 1 |\n@\n%%\n| x |\n%%\n', '| 2 |'],
    ['<!--\nexample\n\n---\n\nLast updated: some day -->\n@', 'Two.'],
    ['<!--\nexample\n-->\n@\n---\n#work\n', 'Two.'],
    ['| a |\n|---|\n| 1 |\n@\n**Total: 1**\n', '| 2 |'],
    ['One.\n\n---\n_private_ stuff and _more_\n@', 'Two.'],
  ])('lands in %j, where no heading is named', async (marked, text) => {
    expect(await after(marked.replace('@', ''), 'append', text)).toBe(marked.replace('@', `${text}\n`));
  });

  it('gets no blank line in a file that is not Markdown', () => {
    expect(appendText('> a\n', 'b', undefined, 'log.txt')).toBe('> a\nb\n');
  });

  it('never changes a line that was there', () => {
    const kinds = [
      '',
      'text',
      '- item',
      '\tmore',
      '### Deep',
      '# Top',
      '---',
      '| a |',
      '> b',
      'c ^id',
      '_d_',
    ];
    const lines = fc.array(fc.constantFrom(...kinds), { maxLength: 6 });
    const parts = fc.tuple(lines, fc.constantFrom(...kinds.slice(1)), fc.constantFrom('Log', undefined));
    fc.assert(
      fc.property(parts, ([below, text, heading]) => {
        const note = ['## Log', ...below].join('\n');
        const result = appendText(note, `${text}\n`, heading, 'Note.md');
        expect(onlyAdds(note, result)).toBe(true);
        expect(result.replaceAll('\n', '')).toHaveLength(note.replaceAll('\n', '').length + text.length);
      }),
    );
  });
});

describe('a heading is found as it reads', () => {
  it.each([
    ['**Next** steps', 'Next steps'],
    ['[[People/Lan|Lan]] and [docs](https://example.com)', 'Lan and docs'],
    ['📌 Tasks', 'tasks'],
    ['T\u0430sks', 'Tasks'],
    ['**Важно**', 'важно'],
    ['What’s\u00a0new — `v2`', "What's new - v2"],
  ])('%s', async (title, heading) => {
    expect(await after(`## ${title}\n\n## Other\n`, 'append', 'x', { heading })).toBe(
      `## ${title}\nx\n\n## Other\n`,
    );
  });

  it('after one that is spelt so', async () => {
    expect(await after('## **A**\n## A\n', 'append', 'x', { heading: 'A' })).toBe('## **A**\n## A\nx\n');
  });

  it('but not for a fact’s source, whose stored hash is that of the whole note', () => {
    const note = '## **Ports**\n443\n## Other\n';
    expect(sourceContentOf('A.md', note, 'Ports')).toEqual(sourceContentOf('A.md', note));
  });
});

describe('text is found as it reads', () => {
  it.each([
    ['Rent is 900\u00a0EUR.\n', '900 EUR', '950 EUR', 'Rent is 950\u00a0EUR.\n'],
    ['It’s due\n“Friday”.\n', 'It\'s due\n"Friday"', 'It\'s due\n"Monday"', 'It’s due\n“Monday”.\n'],
    ['时间：九点（暂定）\n', '时间:九点(暂定)', '时间:十点(暂定)', '时间：十点（暂定）\n'],
    ["a’b and a'b\n", "a'b", 'c', 'a’b and c\n'],
  ])('in %j', async (note, find, text, wanted) => {
    expect(await after(note, 'edit', text, { find })).toBe(wanted);
  });

  it.each([
    ['One\nRent\u200b is due\n', 'Rent is', /line 2 .* U\+200B/],
    ['One\nRent is du\u0435\n', 'is due', /line 2 .* U\+0435/],
    ['Дом с\u200bадом\n', 'Дом садом', /line 1 .* U\+200B/],
    ['a’b\na‘b\n', "a'b", /line 1 .* U\+2019/],
    ['a’b\na’b\n', "a'b", /more than once, at line 1 and line 2/],
  ])('or the error says why not, in %j', async (note, find, message) => {
    await expect(after(note, 'edit', 'x', { find })).rejects.toThrow(message);
  });
});

describe('a property keeps its type', () => {
  const set = (line, text) => after(`---\n${line}\n---\n`, 'property', text, { key: line.split(':')[0] });

  it.each([
    ['version: "1"', '12', 'version: "12"'],
    ['title: Dune', 'true', 'title: "true"'],
    ['people: [Lan]', 'Smith, John', 'people: ["Smith, John"]'],
    ['tags: [a]', 'b, c', 'tags: [b, c]'],
    ['price: 1', '1.50', 'price: 1.5'],
    ['done: false', 'true', 'done: true'],
    ['count:', '3', 'count: 3'],
    ['due: 2026-01-02', '2026-03-04T09:00', 'due: 2026-03-04T09:00'],
  ])('%s set to %s', async (line, text, wanted) => {
    expect(await set(line, text)).toBe(`---\n${wanted}\n---\n`);
  });

  it.each([
    ['due: 2026-01-02', 'last Tuesday', '"due" is a date'],
    ['due: 2026-01-02', '2026-02-30', '"due" is a date'],
    ['rating: 5', 'good', '"rating" is a number'],
    ['done: false', 'yes', '"done" is true or false'],
  ])('%s refuses %s', (line, text, message) => expect(set(line, text)).rejects.toThrow(message));
});

describe('a "last updated" line', () => {
  it.each([
    ['*Last updated: 2026-01-02*', '*Last updated: 2026-12-25*'],
    ['> **最后更新**：2026年1月2日', '> **最后更新**：2026年12月25日'],
    ['Cập nhật lần cuối: 20/01/2026', 'Cập nhật lần cuối: 25/12/2026'],
    ['Last updated: 2026-01-02 by Lan', 'Last updated: 2026-12-25 by Lan'],
    [
      'Updated: 2026-01-02 | Owner: the people who keep the platform running',
      'Updated: 2026-12-25 | Owner: the people who keep the platform running',
    ],
    ['Updated: 2026-01-02 (new logo)', 'Updated: 2026-01-02 (new logo)'],
    ['Updated: 01/02/2026', 'Updated: 01/02/2026'],
    ['Updated: the logo, on 2026-01-02', 'Updated: the logo, on 2026-01-02'],
    ['Updated: 2026-01-02\n\nUpdated: 2026-01-03', 'Updated: 2026-01-02\n\nUpdated: 2026-01-03'],
    ['- Updated: 2026-01-02', '- Updated: 2026-12-25'],
  ])('%j becomes %j', async (line, wanted) => {
    expect(await after(`# A\n${line}\n\n`, 'append', 'x')).toBe(`# A\n${wanted}\n\nx\n`);
  });

  it('keeps the date that the writer gave it', async () => {
    expect(await after('Updated: 2026-01-02\n', 'edit', '03-04', { find: '01-02' })).toBe(
      'Updated: 2026-03-04\n',
    );
  });
});

describe('a name', () => {
  it.each([
    ['C# tips', 'C＃ tips'],
    ['Draft [v2]', 'Draft (v2)'],
    ['x^2', 'x＾2'],
  ])('that no wikilink can reach is refused: %s', async (name, better) => {
    const { write } = writable({ 'Free/Old [1].md': '' });
    for (const mode of ['create', 'append'])
      await expect(write(`Free/${name}`, mode, 'x')).rejects.toThrow(`Use "Free/${better}.md"`);
    for (const path of [`Free/${better}`, 'Free/Old [1]'])
      expect((await write(path, 'append', 'x')).outcome).toBe('written');
  });

  const FILES = {
    'Free/03｜工具偏好.md': '',
    'Free/031.md': '',
    'Free/A/Plan.md': '---\naliases: [Roadmap]\n---\n',
    'Free/2026-01-02 Bàn.md': '',
    'Free/Bàn.md': '',
    'Free/v1.10.md': '',
    'Free/✅ Launch.md': '',
    'Free/2025 Taxes.md': '',
    'Free/12-24 standup.md': '',
    'Free/A/Two.md': '',
    'Free/B/Two.md': '',
    'Free/drafts/Hidden.md': '',
  };

  it.each([
    ['03', 'Free/03｜工具偏好.md'],
    ['free:０３', 'Free/03｜工具偏好.md'],
    ['3', 'Free/03｜工具偏好.md'],
    ['工具偏好', 'Free/03｜工具偏好.md'],
    ['roadmap', 'Free/A/Plan.md'],
    ['Free/2026', 'Free/2026.md'],
    ['Ban', 'Ban.md'],
    ['v1.1.0', 'v1.1.0.md'],
    ['❌ Launch', '❌ Launch.md'],
    ['Launch', 'Free/✅ Launch.md'],
    ['Taxes', 'Taxes.md'],
    ['2025 taxes', 'Free/2025 Taxes.md'],
    ['free:12', 'Free/12.md'],
    ['plan', 'Free/A/Plan.md'],
    ['[[Plan|the plan]]', 'Free/A/Plan.md'],
    ['Free/Plan', 'Free/Plan.md'],
    ['A/Two', 'Free/A/Two.md'],
    ['[[B/Two]]', 'Free/B/Two.md'],
    ['C/Two', 'C/Two.md'],
    ['Plan.md', 'Plan.md'],
    ['Hidden', 'Hidden.md'],
  ])('%s stands for %s, as `route` says beforehand', async (target, path) => {
    const { vault, write } = writable(FILES);
    expect([
      (await vault.as('codex')(explainRoute, { target })).path,
      (await write(target, 'append', 'x')).path,
    ]).toEqual([path, path]);
  });

  it('is literal for a new note, and refused if it fits several', async () => {
    const { write } = writable(FILES);
    expect((await write('free:03', 'create', 'x')).path).toBe('Free/03.md');
    await expect(write('Two', 'append', 'x')).rejects.toThrow('Free/A/Two.md, Free/B/Two.md');
    await expect(write('[[Nowhere]]', 'append', 'x')).rejects.toMatchObject({ code: 'not-found' });
  });
});

describe('an append route', () => {
  const LOG =
    '---\nupdated: 2026-01-01\n---\n# Log\nLast updated: 2026-01-01\n\n## 2 May\n- [ ] call Lan’s bank\n- two\n';

  it.each([
    ['written', "- [ ] call Lan's", "- [x] call Lan's"],
    ['written', '## 2 May', '## 3 May\n- three\n\n## 2 May'],
    ['written', 'Last updated: 2026-01-01', 'Last updated: 2026-05-03'],
    ['proposed', 'bank', 'banks'],
    ['proposed', '- two\n', ''],
    ['proposed', '- [ ] call Lan’s bank\n- two', '- two\n- [ ] call Lan’s bank'],
  ])('has %s %j made %j, and the history judges a shell alike', async (outcome, find, text) => {
    const { vault, write } = writable({ 'Append/A.md': LOG, 'Append/B.md': LOG });
    expect((await write('Append/A.md', 'edit', text, { find })).outcome).toBe(outcome);

    await vault.person(snapshot);
    vault.write('Append/B.md', LOG.replace(find.replace("'", '’'), text.replace("'", '’')));
    const [set] = (await vault.person(listChanges, { path: 'Append/B.md' })).sets;
    expect(set.concerns.map(({ kind }) => kind)).toEqual(outcome === 'written' ? [] : ['rule']);
  });
});
