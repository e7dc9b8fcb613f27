import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { onlyAppends } from '../../../../src/core/app/hooks/only-appends';
import { appendText } from '../../../../src/core/markdown/edits/append-text';

const NOTE =
  '---\n# a comment\ntags: [a]\n# another\n---\n# Day\n\n## Log\n\n- một\n- 二\n\n## Ideas\n\n```\n## Code\n```\n';
const BOARD = '## To do\n\n- [ ] a\n\n%% kanban:settings\n```\n{}\n```\n%%\n';

describe('a change that only appends', () => {
  it.each([
    ['at the end', `${NOTE}- 3\n`],
    ['at the end of a section', NOTE.replace('- 二\n', '- 二\n- 3\n')],
    ['just above the next heading', NOTE.replace('## Ideas', '- 3\n\n## Ideas')],
    ['in place of the blank line that ends a section', NOTE.replace('\n\n## Ideas', '\n- 3\n## Ideas')],
    ['a new section between two', NOTE.replace('## Ideas', '## More\n\n- 3\n\n## Ideas')],
    ['in two places', `${NOTE.replace('- 二\n', '- 二\n- 3\n')}- 4`],
    ['with other line ends', `${NOTE}- 3\n`.replaceAll('\n', '\r\n')],
  ])('may add lines %s', (_, after) => expect(onlyAppends(NOTE, after)).toBe(true));

  it.each([
    ['add a line inside a list', NOTE.replace('- 二', '- 3\n- 二')],
    ['add to a line', NOTE.replace('- 二', '- 二三')],
    ['add a property', NOTE.replace('# another', 'b: 1\n# another')],
    ['add above a subheading', NOTE.replace('## Log', 'Text\n\n## Log')],
    ['add inside a code block', NOTE.replace('## Code', 'x\n## Code')],
    ['remove a line while adding one', `${NOTE.replace('- một\n', '')}- 3\n`],
    ['remove a heading', NOTE.replace('## Ideas\n', '')],
    ['cut the end off', NOTE.slice(0, -4)],
  ])('may not %s', (_, after) => expect(onlyAppends(NOTE, after)).toBe(false));

  it("keeps a board's settings last", () => {
    expect(onlyAppends(BOARD, BOARD.replace('a\n', 'a\n- [ ] b\n'))).toBe(true);
    expect(onlyAppends(BOARD, `${BOARD}- [ ] b\n`)).toBe(false);
  });

  it('includes whatever the append mode does', () => {
    const lines = fc.array(fc.constantFrom('', 'text', '- item', '### Deep', '# Top', '  '), {
      maxLength: 5,
    });
    const parts = fc.tuple(lines, lines, fc.constantFrom('\n', '\r\n'), fc.constantFrom('Log', undefined));
    fc.assert(
      fc.property(parts, ([above, below, lineEnd, heading]) => {
        const note = [...above, '## Log', ...below].join(lineEnd);
        expect(onlyAppends(note, appendText(note, '- new\n\ntext', heading, 'Note.md'))).toBe(true);
      }),
    );
  });
});
