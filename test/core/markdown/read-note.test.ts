import { describe, expect, it } from 'vitest';
import { createLinkResolver } from '../../../src/core/markdown/links/link-resolver';
import { readNote } from '../../../src/core/markdown/read-note';

const resolve = createLinkResolver(['s.md', 'img/a.png', 'img/b.png', 'Sub/My Note.md', 'C# notes.md']);
const read = (text, path = 's.md') => readNote(path, text, resolve);

describe('a Markdown note', () => {
  it('counts links by file, and those without one by their text', () => {
    expect(read('[[My Note]] [[my note#h]] [[#h]] [[Gone.md#h]] [[Gone|x]] [[gone]]')).toEqual({
      path: 's.md',
      properties: {},
      resolved: { 'Sub/My Note.md': 2, 's.md': 1 },
      unresolved: { Gone: 2, gone: 1 },
      subpaths: ['my note#h', '#h', 'Gone.md#h'],
    });
  });

  it('decodes a Markdown link and looks it up in the whole vault', () => {
    expect(read('[y](My%20Note.md)').resolved).toEqual({ 'Sub/My Note.md': 1 });
  });

  it('counts a cover that is linked only from properties', () => {
    const note = read('---\ncover: "[[a.png]]"\nmore:\n  - "\\x5b[b.png]]"\n---\n');
    expect(note.resolved).toEqual({ 'img/a.png': 1, 'img/b.png': 1 });
  });

  it('keeps a cover given as a plain path among the properties, since it is no link', () => {
    const { properties, resolved } = read('---\ncover: img/a.png\n---\n');
    expect([properties, resolved]).toEqual([{ cover: 'img/a.png' }, {}]);
  });

  it('leaves a link to an alias unresolved', () => {
    expect(read('---\naliases: [AL]\n---\n[[AL]]').unresolved).toEqual({ AL: 1 });
  });

  it('counts links whose names every object has', () => {
    expect(Object.entries(read('[[constructor]] [[__proto__]]').unresolved)).toEqual([
      ['constructor', 1],
      ['__proto__', 1],
    ]);
  });

  it('reports invalid properties and still counts the links of the body', () => {
    expect(read('---\na: b: c\n---\n[[a.png]]')).toMatchObject({
      resolved: { 'img/a.png': 1 },
      damage: { part: 'properties', line: 2 },
    });
  });
});

describe('a canvas', () => {
  it('links through file nodes, group backgrounds and text', () => {
    const nodes = [
      { type: 'file', file: 'img/a.png' },
      { type: 'file', file: 'C# notes.md', subpath: '#h' },
      { type: 'group', background: 'img/b.png' },
      { type: 'text', text: '[[My Note]] `[[no]]` [[Gone]]' },
      { type: 'link', url: 'https://example.com' },
      { type: 'file', file: 7 },
      null,
    ];
    expect(read(`\ufeff${JSON.stringify({ nodes })}`, 'b.canvas')).toEqual({
      path: 'b.canvas',
      properties: {},
      resolved: { 'img/a.png': 1, 'C# notes.md': 1, 'img/b.png': 1, 'Sub/My Note.md': 1 },
      unresolved: { Gone: 1 },
    });
  });

  it.each(['', '\n', '{}'])('is not damaged when it is %j', (text) => {
    expect(read(text, 'b.canvas').damage).toBeUndefined();
  });

  it.each(['{"nodes": [\nx', '[]', 'null', '{"nodes": {}}'])('is damaged when it is %j', (text) => {
    expect(read(text, 'b.canvas').damage).toEqual({ part: 'canvas', cause: expect.stringMatching(/^.+$/) });
  });
});
