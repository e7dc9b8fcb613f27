import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readProperties } from '../../../src/core/markdown/properties/read-properties';
import { setProperty } from '../../../src/core/markdown/properties/set-property';
import { rounds } from '../../support/rounds';

const note = (yaml) => `---\n${yaml}\n---\nBody\n`;
const set = (text, value, key = 'k') => setProperty(text, key, value, 'Note.md');

describe('setProperty', () => {
  it('leaves dates, quoting, spacing and comments of other lines byte for byte', () => {
    const others = '# why\ndate: 2026-03-16\ntitle:   \'A\'  # mine\n\ntags: [ a,"b" ]';
    expect(set(note(others), 'x')).toBe(note(`${others}\nk: x`));
  });

  it.each([
    ['a value before a comment', 'k:  old  # why', 'new', 'k:  new  # why'],
    ['an empty value', 'k:', 1, 'k: 1'],
    ['an empty value before a comment', 'k: # why', true, 'k: true # why'],
    ['the value of a quoted key', '"k": "a # b"', 'c', '"k": "c"'],
    ['a block of text', 'k: | # why\n  a\n\n  # b\n', 'c', 'k: c # why\n'],
    ['a nested value', 'k:\n  a: 1 # one\n  b: 2\n# next', 'c', 'k: c\n  # one\n# next'],
    ['a list with nothing', 'k:\n  - a', [], 'k: []'],
    ['a text with a list', 'k: a # why', ['a', 'b'], 'k: # why\n  - a\n  - b'],
    ['an inline list, as one', "k: ['a', b] # why", ['a', 'c, d'], 'k: [\'a\', "c, d"] # why'],
  ])('replaces %s', (_name, before, value, after) => {
    expect(set(note(`a: 1\n${before}\nz: 2`), value)).toBe(note(`a: 1\n${after}\nz: 2`));
  });

  it('keeps comments, quotes and indentation when a tag is added', () => {
    const list = 'k: # why\n# first\n- "a" # one\n\n- b # two';
    expect(set(note(list), ['a', 'b', 'c'])).toBe(note(`${list}\n- c`));
  });

  it('keeps the comment of an item that goes', () => {
    expect(set(note('k:\n  - a # one\n  - b'), ['b'])).toBe(note('k:\n  # one\n  - b'));
  });

  it('changes nothing when the value is already there', () => {
    expect(set(note('k: "a"'), 'a')).toBe(note('k: "a"'));
  });

  it.each([
    ['', '---\nk: v\n---\n'],
    ['\ufeffa\r\nb', '\ufeff---\r\nk: v\r\n---\r\na\r\nb'],
    ['---\n---', '---\nk: v\n---'],
    ['---\r\na: 1\r\n---  \r\n', '---\r\na: 1\r\nk: v\r\n---  \r\n'],
    ['---\n  a: 1\n---\n', '---\n  a: 1\n  k: v\n---\n'],
    ['---\n{"a": 1}\n---\n', '---\n{"a": 1, k: v}\n---\n'],
    ['---\n{"k": 1, "a": 2}\n---\n', '---\n{"k": v, "a": 2}\n---\n'],
  ])('follows the layout of %j', (before, after) => {
    expect(set(before, 'v')).toBe(after);
  });

  it.each([
    ['2026-03-16', '2026-03-16'],
    ['已完成 rồi', '已完成 rồi'],
    ['Q3: Planning', '"Q3: Planning"'],
    ['[[Note]]', '"[[Note]]"'],
    ['true', '"true"'],
    ['12', '"12"'],
    ['', '""'],
    ['a\n---\nb: c\u2028', '"a\\n---\\nb: c\\u2028"'],
  ])('writes %j as %s', (value, written) => {
    expect(set('', value)).toBe(`---\nk: ${written}\n---\n`);
  });

  it('refuses a note whose properties are invalid, naming it and the line', () => {
    expect(() => set(note('a: 1\ntitle: Q3: Planning'), 'v')).toThrow(/Note\.md.*line 3/);
  });

  it('refuses when another property would change with it', () => {
    expect(() => set(note('k: &shared a\nb: *shared'), 'v')).toThrow(/would change more of Note\.md/);
  });

  it('reads back any value under any key, and keeps what is around it', { tags: 'sampled' }, () => {
    const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
    const value = fc.oneof(text, fc.integer(), fc.boolean(), fc.array(text, { maxLength: 3 }));
    const key = text.filter((name) => name !== 'first');
    const roundTrip = fc.property(key, value, value, fc.constantFrom('\n', '\r\n'), (name, a, b, eol) => {
      const head = `\ufeff---${eol}first: 'x' # why${eol}`;
      const tail = `${eol}---${eol}Body\0`;
      const result = set(set(head + tail.trimStart(), a, name), b, name);
      expect(Object.entries(readProperties(result).properties)).toContainEqual([name, b]);
      expect([result.startsWith(head), result.endsWith(tail)]).toEqual([true, true]);
    });
    fc.assert(roundTrip, { numRuns: rounds(1_500) });
  });
});
