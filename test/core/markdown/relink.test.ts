import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scanLinks } from '../../../scripts/fuzz/scan-links';
import { pathAfter } from '../../../src/core/base/move';
import { relink } from '../../../src/core/markdown/links/relink';
import { relinkingFor } from '../../../src/core/markdown/links/retarget';

function moving(from, to, others = [], format = undefined) {
  const relinking = relinkingFor([from, ...others], { from, to }, format);
  const moved = (path) => path && pathAfter({ from, to }, path);
  const rewrite = (text, source = 's.md') => relink(text, source, relinking);
  return { moved, before: relinking.resolveBefore, after: relinking.resolveAfter, rewrite };
}

describe('renaming a note', () => {
  it.each([
    ['[[Old]] ![[Old#^id]] [[Old#H|label]] [[Old|Old]]', '[[New]] ![[New#^id]] [[New#H|label]] [[New|Old]]'],
    ['[[a/Old]] [[old.md]] [[ Old ]]', '[[New]] [[New.md]] [[ New ]]'],
    ['[x](Old.md) [x](a/Old.md#h) [x](../a/Old.md)', '[x](New.md) [x](b/New.md#h) [x](../b/New.md)'],
  ])('writes %s as Obsidian would', (before, after) => {
    expect(moving('a/Old.md', 'b/New.md').rewrite(before, 'c/s.md')).toBe(after);
  });

  it.each([
    ['absolute', '[[b/New|New]] ![[b/New]]'],
    ['relative', '[[../b/New|New]] ![[../b/New]]'],
  ])('follows the link format "%s"', (format, after) => {
    expect(moving('a/Old.md', 'b/New.md', [], format).rewrite('[[Old]] ![[Old]]', 'c/s.md')).toBe(after);
  });

  it('gives the path where the new name is not the only one, and keeps a link that it would capture', () => {
    const { rewrite } = moving('a/Old.md', 'a/New.md', ['far/New.md']);
    expect(rewrite('[[Old#H]] [[new]] [[far/New]]')).toBe('[[a/New#H|New > H]] [[far/New|new]] [[far/New]]');
  });

  it('does not leave a link to a tie between paths of one length', () => {
    expect(moving('z/Old.md', 'z/New.md', ['a/New.md']).rewrite('[[New]]')).toBe('[[a/New|New]]');
  });

  it('keeps a Markdown link from the note’s own folder a path that other programs can follow', () => {
    const { rewrite } = moving('a/img/x.png', 'pics/y.png');
    expect(rewrite('![](img/x.png)', 'a/s.md')).toBe('![](../pics/y.png)');
  });

  it('respells a link that only Obsidian would go on forgiving', () => {
    expect(moving('plan.md', 'Plan.md').rewrite('[[plan]] [[PLAN]]')).toBe('[[Plan]] [[PLAN]]');
    expect(moving('Notes/x.md', 'My Notes/x.md').rewrite('[[Notes/x]]')).toBe('[[x]]');
  });
});

describe('archiving a note', () => {
  it('leaves links that still work, and those that never did', () => {
    const text = '\ufeff[[b]] [[a/b#h]]\r\n[x](a/b.md) [[gone]]\0';
    expect(moving('a/b.md', 'Archive/a/b.md').rewrite(text)).toBe(text);
  });

  const { rewrite } = moving('a/b.md', 'Archive/a/b.md', ['other/b.md', 'a/c.md', 'c.md']);

  it.each([
    ['a name that another note would take', '[[b]]', '[[Archive/a/b|b]]'],
    ['a label and a subpath', '[[b#h|label]]', '[[Archive/a/b#h|label]]'],
    ['what a link to a heading shows', '[[b#h]]', '[[Archive/a/b#h|b > h]]'],
    ['an embed, which needs no label', '![[b.md#^id]]', '![[Archive/a/b.md#^id]]'],
    ['a table', '> x | y\n> --|--\n> [[b]] | 1', '> x | y\n> --|--\n> [[Archive/a/b\\|b]] | 1'],
    ['a rooted link', '[x](/a/b.md "title")', '[x](/Archive/a/b.md "title")'],
    ['a link beside code', '`[[b]]`\r\n[x](b)\r\n', '`[[b]]`\r\n[x](Archive/a/b)\r\n'],
  ])('minds %s', (_name, before, after) => {
    expect(rewrite(before)).toBe(after);
  });

  it("mends the note's own links", () => {
    expect(rewrite('[x](./c.md) [[#h]] [[c]]', 'a/b.md')).toBe('[x](../../a/c.md) [[#h]] [[c]]');
  });

  it('mends a link that the note would capture on its way back', () => {
    const back = moving('Archive/b.md', 'b.md', ['x/b.md']);
    expect(back.rewrite('[[b]] [[Archive/b|old]]')).toBe('[[x/b|b]] [[b|old]]');
  });

  it('leaves invalid properties alone and mends the body', () => {
    const block = '---\nup: "[[b]]"\na: b: c\n---\n';
    expect(rewrite(`${block}![[b]]`)).toBe(`${block}![[Archive/a/b]]`);
  });
});

describe('writing the new path', () => {
  const { rewrite } = moving('x/é.md', "归档 (it's) 5%/é.md", ['y/é.md']);

  it.each([
    ['[x](x/é.md#a%20b)', "[x](归档%20(it's)%205%25/é.md#a%20b)"],
    ['[x](<x/é.md>)', "[x](<归档 (it's) 5%25/é.md>)"],
    ['[x](x/%C3%A9.md)', "[x](%E5%BD%92%E6%A1%A3%20(it's)%205%25/%C3%A9.md)"],
  ])('follows the encoding of %s', (before, after) => {
    expect(rewrite(before)).toBe(after);
  });

  it.each([
    ['up:  "[[x/é]]" # why', 'up:  "[[归档 (it\'s) 5%/é]]" # why'],
    ["up: [{a: '[[x/é|l]]'}]", "up: [{a: '[[归档 (it''s) 5%/é|l]]'}]"],
    ['up: >-\n  [[x/é|l]]', "up: >-\n  [[归档 (it's) 5%/é|l]]"],
  ])('follows the quoting of %j', (before, after) => {
    expect(rewrite(`---\n${before}\nday: 2026-03-16\n---`)).toBe(`---\n${after}\nday: 2026-03-16\n---`);
  });

  it('encodes a parenthesis that would end the link', () => {
    expect(moving('x/b.md', '1)/b.md').rewrite('[x](x/b.md)')).toBe('[x](1%29/b.md)');
  });

  it('leaves out a folder that no link can spell', () => {
    expect(moving('x/b.md', 'C#/y/b.md', ['b.md']).rewrite('![[x/b]]')).toBe('![[y/b]]');
  });

  it('refuses when no link can reach the file', () => {
    expect(() => moving('x/b.md', 'C#/b.md', ['b.md']).rewrite('[[x/b]]')).toThrow(
      /s\.md cannot be rewritten/,
    );
  });

  it('refuses when the new path would turn links into code', () => {
    expect(() => moving('x/b.md', 'x/`b.md').rewrite('` [[x/b]]')).toThrow(/cannot be rewritten/);
  });
});

describe('a canvas', () => {
  const { rewrite } = moving('a/b.md', 'Archive/a/b.md', ['other/b.md']);
  const canvas = (file, link) =>
    `\ufeff{\n\t"nodes":[\n\t\t{"type":"file","file":"${file}","x":1.0},\n` +
    `\t\t{"type":"text","text":"\\u00e9\\n\\"${link}\\" [[a\\/b]] ${link}"}\n\t]\n}`;

  it('gets the exact path in its file nodes, and keeps its layout and escapes', () => {
    const after = canvas('Archive/a/b.md', '[[Archive/a/b|b]]');
    expect(rewrite(canvas('a/b.md', '[[b]]'), 'c.canvas')).toBe(after);
  });

  it('stays as it is when it is malformed', () => {
    const text = canvas('a/b.md', '[[b]]').slice(0, -1);
    expect(rewrite(text, 'c.canvas')).toBe(text);
  });
});

it('keeps every working link on its file, whatever moves where', () => {
  const folder = fc.constantFrom('', 'a/', 'a/b/', 'b/', 'Archive/', 'Archive/a/', '笔 记/');
  const path = fc
    .tuple(folder, fc.constantFrom('n.md', 'N.md', 'm.md', 'n.png'))
    .map((parts) => parts.join(''));
  const link = fc
    .tuple(fc.constantFrom('', '', '/', './', '../'), path, fc.boolean(), fc.nat(2))
    .map(([prefix, file, bare, style]) => {
      const target = prefix + (bare ? file.replace('.md', '') : file);
      return [`[[${target}#h]]`, `[x](${encodeURI(target)})`, `![x](<${target}>)`][style];
    });
  const files = fc.uniqueArray(path, { minLength: 3, maxLength: 12 });
  const property = fc.property(files, link, fc.array(link), fc.boolean(), (paths, up, links, movesItself) => {
    const [from, to, ...others] = paths;
    const { moved, before, after, rewrite } = moving(from, to, others);
    const source = movesItself ? from : others[0];
    const text = `---\nup: "${up}"\n---\n${links.join(' ')}`;
    const reached = scanLinks(rewrite(text, source)).map(({ target }) => after(target, moved(source)));
    const wanted = scanLinks(text).map(({ target }, at) => moved(before(target, source)) ?? reached[at]);
    expect(reached).toEqual(wanted);
  });
  fc.assert(property, { numRuns: 1_500 });
});
