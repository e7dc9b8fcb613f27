import { describe, expect, it } from 'vitest';
import { editedText } from '../../../../src/core/app/hooks/file-edit';
import { readToolPatch } from '../../../../src/core/app/hooks/read-tool-patch';

const patchOf = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n');
const patched = (note, ...lines) =>
  editedText(note, readToolPatch(patchOf('*** Update File: a.md', ...lines))[0].edit, 'a.md');

describe("an agent's patch", () => {
  it('names every file that it adds, deletes or moves', () => {
    const patch = patchOf(
      '*** Add File: 新.md',
      '+*** Delete File: only text.md',
      '  *** Delete File: b c.md',
      '*** Move File: d.md -> e.md',
      '*** Update File: f.md',
      '*** Move to: g.md',
      '+x',
    );
    const steps = readToolPatch(patch.replaceAll('\n', '\r\n'));
    expect(steps.map(({ file, edit }) => `${edit.kind} ${file}`)).toEqual([
      'write 新.md',
      'remove b c.md',
      'remove d.md',
      'arrive e.md',
      'remove f.md',
      'arrive g.md',
      'hunks g.md',
    ]);
    expect(steps[0].edit.text).toBe('*** Delete File: only text.md\n');
  });

  it.each([
    ['at the first match', ['-x', '+y'], '# A\ny\n\n# B\nx\n'],
    ['below its hint', ['@@ # B', '-x', '+y'], '# A\nx\n\n# B\ny\n'],
    ['at the end when it says so', ['@@', '-x', '+y', '*** End of File'], '# A\nx\n\n# B\ny\n'],
    ['hunk after hunk', ['@@', ' x', '+1', '@@', ' x', '+2'], '# A\nx\n1\n\n# B\nx\n2\n'],
    ['at the end without context, as Codex does', ['@@ # A', '+y'], '# A\nx\n\n# B\nx\ny\n'],
    ['under a closed hint, as Hermes does', ['@@ A @@', '+y'], '# A\ny\nx\n\n# B\nx\n'],
    ['across an empty line of context', [' x', '', '+y', ' # B'], '# A\nx\n\ny\n# B\nx\n'],
    ['despite a stray empty line', [' # B', '', '-x'], '# A\nx\n\n# B\n'],
    ['past the final line end', [' # B', ' x', ' ', '+y'], '# A\nx\n\n# B\nx\n\ny\n'],
    ['despite spaces around a line', ['  # B ', '+y'], '# A\nx\n\n# B\ny\nx\n'],
  ])('applies %s', (_, lines, expected) => expect(patched('# A\nx\n\n# B\nx\n', ...lines)).toBe(expected));

  it('keeps a BOM and line ends, and matches plain quotes to curly ones', () => {
    expect(patched('\ufeffit’s\r\n', " it's", '+b')).toBe('\ufeffit’s\r\nb\r\n');
  });

  it('is an error where it does not fit', () => {
    expect(() => patched('a\n', '-b', '+c')).toThrow('The text to find is not in a.md');
    expect(() => patched(null, '+c')).toThrow('a.md does not exist');
  });
});
