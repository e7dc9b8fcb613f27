import { describe, expect, it } from 'vitest';
import { lineEndOf, linesOf } from '../../../src/core/base/text/lines';

const fences = (...lines) => linesOf(lines.join('\n')).map((line) => line.fence);

describe('linesOf', () => {
  it('gives each line without its line end, and where it lies', () => {
    expect(linesOf('\ufeffa\r\n\nb')).toEqual([
      { text: 'a', start: 1, end: 4, fence: null },
      { text: '', start: 4, end: 5, fence: null },
      { text: 'b', start: 5, end: 6, fence: null },
    ]);
  });

  it('starts no line after the final line end', () => {
    expect(linesOf('a\n')).toHaveLength(1);
    expect(linesOf('')).toEqual([]);
  });

  it('closes a fence only with a bare run of the same character, at least as long', () => {
    const inside = ['```', '~~~~', '```` js', '    ````'];
    expect(fences('````md', ...inside, ' ````` ', 'a')).toEqual([
      'open',
      ...inside.map(() => 'inside'),
      'close',
      null,
    ]);
  });

  it('takes neither inline code nor indented code for a fence', () => {
    expect(fences('```a```', '    ```', '~~~ `a`', 'b')).toEqual([null, null, 'open', 'inside']);
  });
});

it.each([
  ['a\r\nb\n', '\r\n'],
  ['a\nb\r\n', '\n'],
  ['a', '\n'],
])('the first line of %j decides its line end', (text, lineEnd) => {
  expect(lineEndOf(text)).toBe(lineEnd);
});
