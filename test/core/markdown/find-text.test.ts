import { expect, it } from 'vitest';
import { requestedText } from '../../../src/core/writes/request';

const edited = (note, find, text) => requestedText(note, { mode: 'edit', find, text }, 'a.md');

it.each([
  ['a\r\nb\r\nc\nd\n', 'b\nc\nd', 'x\ny', 'a\r\nx\r\ny\n'],
  ['a\r\nb\r\nc\nd\n', 'c\r\nd', 'x\ny', 'a\r\nb\r\nx\ny\n'],
  ['a\nb\r\nc\r\n', '\nc\n', '\n', 'a\nb\r\n'],
  ['a\r\n\r\nb\r\nc', 'b', 'x', 'a\r\n\r\nx\r\nc'],
  ['a\r\nb', 'b', 'x\ny', 'a\r\nx\r\ny'],
])('edits %j at %j whatever its line ends, and keeps the others', (note, find, text, expected) => {
  expect(edited(note, find, text)).toBe(expected);
});

it('takes places that differ only in their line ends for a tie', () => {
  expect(() => edited('a\r\nb\na\nb', 'a\nb', 'x')).toThrow('more than once');
});
