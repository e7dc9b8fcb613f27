import { describe, expect, it } from 'vitest';
import { scanLinks } from '../../../scripts/fuzz/scan-links';

const targets = (text) => scanLinks(text).map((link) => link.target);

describe('link syntax', () => {
  it.each([
    ['[[a]] ![[b.png|200]] [[c#h#i|label]] [[d#^id]] [[ e ]]', ['a', 'b.png', 'c', 'd', 'e']],
    ['[[#Heading]] [x](#Heading)', ['', '']],
    ['| [[a\\|label]] |', ['a']],
    ['[[Sq]uare]]', ['Sq]uare']],
    ['[[a [[b]] c]] [[[d]]]', ['b', 'd']],
    ['[[a\nb]] [[]] [[ ]] [x]()', []],
    ['[[|]] [[|label]]', ['|', '|label']],
    ['[[https://example.com]]', ['https://example.com']],
    ['[[Vie\u0323\u0302t\u00a0Nam]]', ['Việt Nam']],
    ['[A](People/Alice%20Chen.md#Early%20life)', ['People/Alice Chen.md']],
    ['[x](<My Note.md>) [x](My Note.md)', ['My Note.md']],
    ['[x](a(1).md "title") [x](b\\).md)', ['a(1).md', 'b).md']],
    ['[x](100%.md) [x](a%23b.md)', ['a%23b.md']],
    ['[x](https://a.b/[[c]]) [x](mailto:a) [x](./a:b.md)', ['./a:b.md']],
    ['[![alt](a.png)](b.md) [two\nlines [c]](d.md)', ['a.png', 'b.md', 'd.md']],
    ['\\[[a]] \\[x](b.md) \\\\[[c]]', ['c']],
    ['[x][ref] <a href="b.md">b</a>\n\n[ref]: a.md', []],
    ['%% [[a]] %%\n%%\n[[b]]\n%%\0[[c]]', ['a', 'b', 'c']],
  ])('reads %j', (text, expected) => {
    expect(targets(text)).toEqual(expected);
  });

  it('says where each link and its target are written', () => {
    const text = '\ufeff---\r\nup: "[[笔记|x]]"\r\n---\r\n![[a b#h]] and \\![x](<c d.md#h> "t")';
    const found = scanLinks(text).map(({ start, end, targetStart, targetEnd, syntax, embed }) => [
      text.slice(start, end),
      text.slice(targetStart, targetEnd),
      syntax,
      embed,
    ]);
    expect(found).toEqual([
      ['[[笔记|x]]', '笔记', 'wikilink', false],
      ['![[a b#h]]', 'a b', 'wikilink', true],
      ['[x](<c d.md#h> "t")', 'c d.md', 'markdown', false],
    ]);
  });
});

describe.each(['\n', '\r\n'])('with %j as line end', (lineEnd) => {
  const read = (text) => targets(text.replaceAll('\n', lineEnd));

  it.each([
    ['fenced code', '````\n```\n[[no]]\n````\n[[yes]]'],
    ['an admonition, which is fenced code too', '~~~ad-note\n![[no.png]]\n~~~\n[[yes]]'],
    ['a fence in a quote', '> ```\n> [[no]]\n> ```\n> [[yes]]'],
    ['a fence in a nested list', '- a\n\t- ```\n\t  [[no]]\n\n\t  [[no]]\n\t  ```\n\t  [[yes]]'],
    ['a fence that ends with its quote', '> ```\n> [[no]]\n\n[[yes]]'],
    ['a fence that is never closed', '[[yes]]\n```\n[[no]]'],
    ['indented code', '# H\n    [[no]]\n\n\t- [[no]]\n[[yes]]'],
    ['indented code in a list', '- [[yes]]\n\n      [[no]]'],
    ['inline code', '`[[no]]` ``a ` [[no]]`` [[yes]] `a\n[[no]]`'],
    ['comments', 'a <!-- [[no]] -->\n<!--\n\n[[no]]\n--> [[yes]]'],
    ['math', '$a[[no]]$ $$[[no]]$$\n\n$$\n\n[[no]]\n$$\n[[yes]]'],
  ])('skips %s', (_name, text) => {
    expect(read(text)).toEqual(['yes']);
  });

  it.each([
    ['in a nested list item', '1. a\n\n    - b\n\n\t\t- [[yes]]'],
    ['on an indented line of a paragraph', '> a\n        [[yes]]'],
    ['in the second paragraph of a footnote', '[^1]: a\n\n    [[yes]]'],
    ['between backticks of other paragraphs', '`\n\n[[yes]]\n\n`'],
    ['between backticks of other list items', '- `\n- [[yes]]\n- `'],
    ['between backticks of other table rows', '| ` |\n|-|\n| [[yes]] ` |'],
    ['after an escaped backtick', '\\` [[yes]] `'],
    ['between prices', '$5，[[yes]]，$6 or $ 7'],
    ['after a formula or comment that is never closed', '$$\n\na <!-- [[yes]]'],
  ])('finds a link %s', (_name, text) => {
    expect(read(text)).toEqual(['yes']);
  });
});

describe('links in properties', () => {
  it('finds values that are a link, at any depth and however they are quoted', () => {
    const yaml = 'a: "[[a]]"\nb:\n  - c: [\'[[it\'\'s]]\']\nd: "[x](d%20e.md)"\nf: >-\n  [[f]]';
    expect(targets(`---\n${yaml}\n---\n`)).toEqual(['a', "it's", 'd e.md', 'f']);
  });

  it('ignores unquoted links, links within text, keys and comments', () => {
    expect(targets('---\na: [[a]]\nb: "[[b]] and [[c]]"\n"[[d]]": 1 # [[e]]\n---\n')).toEqual([]);
  });

  it('still reads the body when the properties are invalid', () => {
    expect(targets('---\na: "[[a]]"\nb: c: d\n---\n[[b]]')).toEqual(['b']);
  });
});

describe('a megabyte of openings that never close', () => {
  const openings = ['[', '[[a', '![', '[](', '[](<', '[](a "', '`a``', '$a ', 'a<!--', '> ', '- ', '$$\n\n'];

  it.each(openings)('of %j hides no later link', (opening) => {
    expect(targets(`${opening.repeat(2 ** 20 / opening.length)}x [[end]]`)).toEqual(['end']);
  });

  it('of ever longer backtick runs hides no later link', () => {
    const runs = Array.from({ length: 1_500 }, (_, index) => '`'.repeat(index + 1));
    expect(targets(`${runs.join(' ')} [[end]]`)).toEqual(['end']);
  });
});
