import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makePatch } from '../../../src/core/base/patch/make-patch';
import { mergeTexts } from '../../../src/core/base/patch/merge';
import { withoutHunks } from '../../../src/core/history/undo/revert-texts';
import { revertText } from '../../../src/core/markdown/edits/revert';

describe('taking a change out of a text', () => {
  it.each([
    ['other lines', 'a\nb\nc\n', 'A\nb\nc\n', 'A\nb\nC\n', 'a\nb\nC\n'],
    ['the next line', 'a\nb\n', 'A\nb\n', 'A\nB\n', 'a\nB\n'],
    [
      'words of a paragraph',
      'The cat sat on a mat.',
      'The dog sat on a mat.',
      'The dog sat on a rug.',
      'The cat sat on a rug.',
    ],
    [
      'Chinese',
      '今天天气很好，我去公园。',
      '今天天气很差，我去公园。',
      '今天天气很差，我去学校。',
      '今天天气很好，我去学校。',
    ],
    ['Vietnamese', 'Tôi đi học hôm nay', 'Tôi đi làm hôm nay', 'Tôi đi làm hôm qua', 'Tôi đi học hôm qua'],
    ['a line typed where one was deleted', 'a\nb\nc\n', 'a\nc\n', 'a\nmine\nc\n', 'a\nb\nmine\nc\n'],
    ['a deleted line that was typed in again', 'a\nb\nc\n', 'a\nc\n', 'a\nb\nmine\nc\n', 'a\nb\nmine\nc\n'],
    ['a line after an unended one', 'a\nb', 'A\nb', 'A\nb\nc', 'a\nb\nc'],
    ['line ends converted later', 'a\nb\n', 'A\nb\n', '\ufeffA\r\nb\r\nc\r\n', '\ufeffa\r\nb\r\nc\r\n'],
    ['line ends that the change converted', 'a\r\nb\r\n', 'A\nb\n', 'A\nb too\nc\n', 'a\r\nb too\r\nc\r\n'],
    ['mixed line ends', 'a\nb\nc\n', 'a\nb\nC\n', 'mine\r\na\nb\nC\n', 'mine\r\na\nb\nc\n'],
    [
      'the date of the last change',
      '---\nupdated: 1\n---\na\n\nb\n',
      '---\nupdated: 2\n---\nA\n\nb\n',
      '---\nupdated: 3\n---\nA\n\nB\n',
      '---\nupdated: 3\n---\na\n\nB\n',
    ],
  ])('keeps a later edit: %s', (_, before, after, current, text) => {
    expect(revertText(before, after, current)).toEqual({ text, collisions: [] });
  });

  it.each([
    [
      'added below it',
      'I have a cat\n',
      'I have a dog\nMore\n',
      'I have a doggie\nMore\n',
      'I have a doggie\n',
    ],
    [
      'added above it',
      'I have a cat\n',
      'More\nI have a dog\n',
      'More\nI have a doggie\n',
      'I have a doggie\n',
    ],
    [
      'deleted below it',
      'I have a cat\nOld\n',
      'I have a dog\n',
      'I have a doggie\n',
      'I have a doggie\nOld\n',
    ],
    [
      'reworded below it',
      'I have a cat\nIt is old\n',
      'I have a dog\nIt is new\n',
      'I have a doggie\nIt is new\n',
      'I have a doggie\nIt is old\n',
    ],
  ])('keeps of a collision only its line, and takes out what was %s', (_, before, after, current, text) => {
    expect(revertText(before, after, current)).toEqual({
      text,
      collisions: [{ base: 'I have a dog\n', ours: 'I have a doggie\n', theirs: 'I have a cat\n' }],
    });
    expect(revertText(before, after, current, 'theirs').text).toBe(before);
  });

  it('asks about properties that would break as a whole, and merges the body by itself', () => {
    const before = '---\ntitle: A\n---\nI have a cat\n\nEnd\n';
    const after = '---\ntags:\n  - ai\ntitle: A\n---\nI have a dog\n\nEnd\n';
    const current = '---\ntags:\n  - ai\n  - mine\ntitle: A\n---\nI have a fox\n\nEnd\n\nMine\n';
    expect(revertText(before, after, current)).toMatchObject({ text: current, collisions: [{}, {}] });
    expect(revertText(before, after, current, 'theirs').text).toBe(`${before}\nMine\n`);
  });

  it('asks about one item of a list that was reworded throughout', () => {
    const before = '- Buy milk today\n- Book hotel in Rome\n  - Call Ann soon\n- Water plants\n';
    const after = '- Buy milk now\n- Book hotel in Milan\n  - Call Ann later\n- Renew passport\n';
    const current = after.replace('Milan\n', 'Turin\n- Mine\n');
    expect(['ours', 'theirs'].map((side) => revertText(before, after, current, side).text)).toEqual([
      before.replace('Rome\n', 'Turin\n- Mine\n'),
      before.replace('Rome\n', 'Rome\n- Mine\n'),
    ]);
  });

  it.each([
    [
      'a list of tags',
      '---\ntags: [work, plan]\n---\n',
      '---\ntags:\n  - work\n  - plan\n  - ai\n---\n',
      '---\ntags:\n  - work\n  - plan\n  - mine\n---\n',
    ],
    [
      'a table with a new column',
      '| item | cost |\n|---|---|\n| milk | 3 |\n',
      '| item | cost | who |\n|---|---|---|\n| milk | 3 | Ann |\n',
      '| item | cost | who |\n|---|---|---|\n| milk | 3 | Carl paid |\n',
    ],
    [
      'lines in a new order',
      '- buy some milk\n- call the dentist\n- water all plants\n',
      '- [ ] water all plants\n- [ ] call the dentist\n- [ ] buy some milk\n',
      '- [x] water all plants\n- [ ] call the dentist\n- [ ] buy some milk\n',
    ],
  ])('keeps %s whole at a collision', (_, before, after, current) => {
    expect(revertText(before, after, current)).toMatchObject({ text: current, collisions: [{}] });
    expect(revertText(before, after, current, 'theirs').text).toBe(before);
  });

  it.each([
    ['one word', 'a cat\n', 'a dog\n', 'a fox\n'],
    ['the marks of one Vietnamese word', 'ma\u0301\n', 'ma\n', 'ma\u0300\n'],
    ['neighbouring Chinese characters', '很好\n', '很差\n', '太差\n'],
  ])('leaves the choice at a collision in %s, and merges the rest', (_, before, after, current) => {
    const texts = [`${before}-\nx\n-\ny\n`, `${after}-\nX\n-\ny\n`, `${current}-\nX\n-\nY\n`];
    const collisions = [{ base: after, ours: current, theirs: before }];
    expect(revertText(...texts, 'ours')).toEqual({ text: `${current}-\nx\n-\nY\n`, collisions });
    expect(revertText(...texts, 'theirs')).toEqual({ text: `${before}-\nx\n-\nY\n`, collisions });
  });

  it('does not strand an item that was added under a property which the change made', () => {
    const note = (more) => `---\naliases:\n  - A\n${more}---\n`;
    const current = note('tags:\n  - a\n  - mine\n');
    expect(revertText(note(''), note('tags:\n  - a\n'), current)).toMatchObject({
      text: current,
      collisions: [{}],
    });
  });
});

describe('for any texts', () => {
  const piece = fc.constantFrom('a', 'b', 'việc', '好', '天', ' ', ' ', '\n', '\n', '\r\n', '.');
  const text = fc
    .tuple(fc.constantFrom('', '', '\ufeff'), fc.array(piece, { maxLength: 20 }))
    .map(([bom, all]) => bom + all.join(''));
  const holds = (...args) => fc.assert(fc.property(...args), { numRuns: 1000 });

  it('a merge with a side that changed nothing gives the other side', () =>
    holds(text, text, (base, side) => {
      for (const [ours, theirs] of [
        [base, side],
        [side, base],
        [side, side],
      ])
        expect(mergeTexts(base, ours, theirs)).toEqual({ text: side, collisions: [] });
    }));

  it('what was typed later stays, once, unless the earlier text is chosen at a collision', () =>
    holds(
      text,
      text,
      fc.nat(),
      fc.constantFrom(' MINE ', '\nMINE\n', 'MINE'),
      (before, after, place, typed) => {
        const at = after.length - (place % (after.replace('\ufeff', '').length + 1));
        const current = after.slice(0, at) + typed + after.slice(at);
        expect(revertText(before, after, current).text.match(/MINE/g)).toEqual(['MINE']);
        const earlier = revertText(before, after, current, 'theirs');
        expect([earlier.text, ...earlier.collisions.map(({ ours }) => ours)].join()).toContain('MINE');
      },
    ));

  it('undoing no hunk gives the later text, and undoing all gives the earlier', () =>
    holds(text, text, (before, after) => {
      const all = makePatch(before, after).hunks.map((_, at) => at);
      expect(withoutHunks(before, after, [])).toBe(after);
      expect(withoutHunks(before, after, all)).toBe(all.length > 0 ? before : after);
    }));
});
