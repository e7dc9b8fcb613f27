import { expect, it } from 'vitest';
import { listHeadings, readHeading } from '../../../src/core/markdown/blocks/headings';
import { appendText } from '../../../src/core/markdown/edits/append-text';
import { sourceContentOf } from '../../../src/core/review/facts/source-hash';

it.each([
  ['# Title', 1, 'Title'],
  ['   ###\tTitle  ', 3, 'Title'],
  ['## Title  ######## ', 2, 'Title'],
  ['## Title\t#', 2, 'Title'],
  ['## C#', 2, 'C#'],
  ['## a # b', 2, 'a # b'],
  ['######', 6, ''],
  ['## ##', 2, ''],
])('reads %j as a heading', (line, level, title) => {
  expect(readHeading(line)).toEqual({ level, title });
});

it.each(['#tag', '####### Seven', '    # Code', '\t# Code', '\\# Escaped', '#\u3000Wide', '> # Quoted'])(
  'reads %j as no heading',
  (line) => expect(readHeading(line)).toBeUndefined(),
);

it('lists no comment of the properties or of a code fence', () => {
  const note = '---\n# yaml\n---\n# One\r\n```sh\n# shell\n```\n ## Two ##';
  expect(listHeadings(note).map(({ title, start }) => [title, start])).toEqual([
    ['One', note.indexOf('# One')],
    ['Two', note.indexOf(' ## Two')],
  ]);
});

it('appends under a heading with closing marks', () => {
  expect(appendText('## Log  ##\na\n## Next\n', 'b', 'Log', 'a.md')).toBe('## Log  ##\na\nb\n## Next\n');
});

it('keeps the stored hash of a source under such a heading, which is that of the whole note', () => {
  const note = '## Log  ##\na\n## Next\n';
  expect(sourceContentOf('a.md', note, 'Log')).toEqual(sourceContentOf('a.md', note));
});
