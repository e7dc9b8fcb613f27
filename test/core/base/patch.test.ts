import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyPatch, mergePatch } from '../../../src/core/base/patch/apply-patch';
import { diffLines } from '../../../src/core/base/patch/diff-lines';
import { makePatch } from '../../../src/core/base/patch/make-patch';

const text = (letters) => [...letters].map((letter) => `${letter === '_' ? '' : letter}\n`).join('');
const merge = (base, theirs, ours) => mergePatch(text(ours), makePatch(text(base), text(theirs)));
const anyText = fc
  .array(fc.constantFrom('a', 'b', '中', '\n', '\n', '\r\n', '\r', '\ufeff'), { maxLength: 30 })
  .map((parts) => parts.join(''));

describe('a patch', () => {
  it('turns its own text into the other, to the byte', () => {
    fc.assert(
      fc.property(
        anyText,
        anyText,
        (before, after) => void expect(applyPatch(before, makePatch(before, after))).toBe(after),
      ),
      { numRuns: 3000 },
    );
  });

  it('is one hunk for a rewrite that is too large to compare', () => {
    const [before, after] = ['a', 'b'].map((mark) =>
      Array.from({ length: 3000 }, (_, at) => `${mark}${at}\n`).join(''),
    );
    const patch = makePatch(before, after);
    expect([patch.hunks.length, applyPatch(before, patch)]).toEqual([1, after]);
  });
});

describe('merging', () => {
  // Each letter is a line, and _ a blank one.
  it.each([
    ['elsewhere', 'abcdefgh', 'aBcdefgh', 'xabcdefgH', 'xaBcdefgH'],
    ['on the next line', 'abcde', 'abCde', 'abcDe', 'abCDe'],
    ['at the end, under an insertion at the top', 'abc', 'xabc', 'abcd', 'xabcd'],
    ['at the other of two like lines', 'axbcxd', 'aYbcxd', 'axbcZd', 'aYbcZd'],
    ['on both neighbouring lines', 'abcde', 'abCde', 'aBcDe', 'aBCDe'],
    ['in the same way', 'abcde', 'abCde', 'abCdex', 'abCdex'],
    ['by the same insertion', 'abcd', 'abXcd', 'abXcdy', 'abXcdy'],
    ['by the same deletion', 'abcde', 'abde', 'abdey', 'abdey'],
    ['by half of the same change', 'abcdefghi', 'aBcdefgHi', 'aBcdefghi', 'aBcdefgHi'],
  ])('keeps a text that changed %s', (_, base, theirs, ours, merged) => {
    expect(merge(base, theirs, ours)).toBe(text(merged));
  });

  it.each([
    ['the same line', 'abcde', 'abCde', 'abXde'],
    ['a line that was to be deleted', 'abcde', 'abde', 'abXde'],
    ['the place of an insertion', 'abcd', 'abXcd', 'abYcd'],
    ['the meant one of two like lines', 'a_x_b_x_c', 'a_Y_b_x_c', 'a_Z_b_x_c'],
    ['the line, and added a look-alike at the end', 'abx', 'abY', 'abZcx'],
    ['a line to be deleted, and added a look-alike', 'abx', 'ab', 'abZcxd'],
    ['where a line stands', 'abcdefgh', 'abdefgh', 'abXdefcgh'],
  ])('refuses a text that changed %s', (_, base, theirs, ours) => {
    expect(merge(base, theirs, ours)).toBeNull();
  });

  it('keeps the line ends, BOM and missing final newline that the text has now', () => {
    expect(mergePatch('\ufeffa\r\nb\r\nc', makePatch('a\nb\nc\n', 'A\nb\nc\nd\n'))).toBe(
      '\ufeffA\r\nb\r\nc\r\nd',
    );
  });

  it("never loses or doubles a line of the person's, and makes its whole change or none", () => {
    const edits = fc.array(fc.tuple(fc.nat(11), fc.constantFrom('insert', 'change', 'delete')), {
      maxLength: 3,
    });
    const edited = (lines, steps, mark) =>
      steps.reduce(
        (result, [at, step], count) =>
          result.toSpliced(at, step === 'insert' ? 0 : 1, ...(step === 'delete' ? [] : [`${mark}${count}`])),
        lines,
      );
    const base = [...'ab_cd_ef_gh_'].map((letter) => letter.replace('_', ''));
    const join = (lines) => lines.map((line) => `${line}\n`).join('');
    let merges = 0;
    fc.assert(
      fc.property(edits, edits, (theirEdits, ourEdits) => {
        const [theirs, ours] = [edited(base, theirEdits, 'agent'), edited(base, ourEdits, 'person')];
        const merged = mergePatch(join(ours), makePatch(join(base), join(theirs)));
        if (merged === null) return;
        merges++;
        const isKept = (line) =>
          line !== '' && (!base.includes(line) || (theirs.includes(line) && ours.includes(line)));
        expect(merged.split('\n').filter(Boolean).sort()).toEqual(
          [...new Set([...theirs, ...ours])].filter(isKept).sort(),
        );
      }),
      { numRuns: 5000 },
    );
    expect(merges).toBeGreaterThan(2500);
  });
});

describe('a diff', () => {
  it('shows no line twice', () => {
    expect(diffLines(makePatch(text('abcdefghijkl'), text('AbCdefghijkL'))).join('|')).toBe(
      '@@ line 1|- a|+ A|  b|- c|+ C|  d|  e|@@ line 10|  j|  k|- l|+ L',
    );
  });
});
