import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makePatch } from '../../../src/core/base/patch/make-patch';
import { changeKey } from '../../../src/core/markdown/diff/change-key';
import { diffRows } from '../../../src/core/markdown/diff/diff-rows';
import { diffWords } from '../../../src/core/markdown/diff/diff-words';
import { highlight } from '../../../src/core/markdown/diff/highlight';
import { hunkWords } from '../../../src/core/markdown/diff/hunk-words';
import { revealInvisible } from '../../../src/core/markdown/diff/invisible';
import { sideOf } from '../../../src/core/markdown/diff/rows';

const SIGNS = { same: ' ', removed: '-', added: '+', changed: '~' };
const spell = ({ kind, text }) => (kind === 'same' ? text : kind === 'added' ? `{+${text}+}` : `{-${text}-}`);
const marked = (spans) => spans.map(spell).join('');

function spellRow(row) {
  if (row.type === 'remark') return `! ${row.remark}`;
  if (row.type === 'collapsed') return `… ${row.count} ${row.kind}${row.heading ? `, ${row.heading}` : ''}`;
  const show = (spans) => (row.kind === 'changed' ? marked(spans) : spans.map(({ text }) => text).join(''));
  const value = () =>
    row.isList ? `<${row.spans.map((span) => show([span])).join('; ')}>` : show(row.spans);
  const text =
    row.type === 'table'
      ? row.cells.map(show).join(' ¦ ')
      : row.type === 'line'
        ? value()
        : `${row.key} = ${value()}`;
  return `${SIGNS[row.kind]} ${text}`.trimEnd();
}

const rowsOf = (before, after, source = { before }) =>
  [...diffRows(makePatch(before, after), source)].map(({ row }) => row);
const shown = (...given) => rowsOf(...given).map(spellRow);
const expanded = (row) => (row.expand ? row.expand().flatMap(expanded) : [row]);
const numbered = (count, line = (at) => `Line ${at}`) =>
  Array.from({ length: count }, (_, at) => `${line(at + 1)}\n`).join('');

describe('words', () => {
  it.each([
    ['Deploy on Friday', 'Deploy on Monday', 'Deploy on {-Friday-}{+Monday+}'],
    ['Deploy on Friday', 'Deploy on Friday at noon', 'Deploy on Friday{+ at noon+}'],
    ['It is a quick brown fox.', 'It is a slow grey fox.', 'It is a {-quick brown-}{+slow grey+} fox.'],
    ['我们周五发布新文章', '我们周一发布新文章', '我们{-周五-}{+周一+}发布新文章'],
    ['Đăng vào thứ Sáu', 'Đăng vào thứ Bảy', 'Đăng vào thứ {-Sáu-}{+Bảy+}'],
    ['ca phe\u0302 den', 'ca phe\u0302\u0301 den', 'ca {-phe\u0302-}{+phe\u0302\u0301+} den'],
    ['We 👨‍👩‍👧 went', 'We 👨‍👩‍👦 went', 'We {-👨‍👩‍👧-}{+👨‍👩‍👦+} went'],
    ['Pay to 12', 'Pay to \u202e12', 'Pay to {+\u202e+}12'],
    ['Due 2026-01-05 10:30', 'Due 2026-02-05 10:30', 'Due {-2026-01-05-}{+2026-02-05+} 10:30'],
    ['See [[Plan|the plan]]', 'See [[Draft|the plan]]', 'See [[{-Plan-}{+Draft+}|the plan]]'],
    ['[docs](https://a.org/x)', '[docs](https://b.org/x)', '[docs](https://{-a.org-}{+b.org+}/x)'],
  ])('of "%s" and "%s" are marked', (before, after, expected) => {
    expect(marked(diffWords(before, after))).toBe(expected);
  });

  it('reproduce both texts, and are never cut inside a character', () => {
    const units = [
      'a',
      'e\u0302',
      'e\u0302\u0301',
      ' ',
      ' \u0301',
      '。',
      '发布',
      '文',
      '👍',
      '👍🏽',
      '👨‍👩‍👧',
      '👨‍👩‍👦',
      '🇻🇳',
      '🇻🇪',
      '1\ufe0f\u20e3',
      '1',
      '-',
      'น้ำ',
    ];
    const text = fc.array(fc.constantFrom(...units), { maxLength: 12 }).map((parts) => parts.join(''));
    const characters = (whole) => [...new Intl.Segmenter().segment(whole)].map(({ segment }) => segment);
    fc.assert(
      fc.property(text, text, text, text, (head, one, other, tail) => {
        const [before, after] = [head + one + tail, head + other + tail];
        const spans = diffWords(before, after);
        const side = (hidden) =>
          spans.filter(({ kind }) => kind !== hidden).flatMap((span) => characters(span.text));
        expect([side('added'), side('removed')]).toEqual([characters(before), characters(after)]);
      }),
      { numRuns: 400 },
    );
  });
});

describe('paragraphs', () => {
  it('are paired by likeness, and shown apart when they are not alike', () => {
    const before = 'Buy milk today.\nThe launch is on Friday at noon.\n';
    const after = 'A wholly new opening.\nCall the printer.\nThe launch is on Monday at noon.\n';
    expect(shown(before, after)).toEqual([
      '- Buy milk today.',
      '+ A wholly new opening.',
      '+ Call the printer.',
      '~ The launch is on {-Friday-}{+Monday+} at noon.',
    ]);
    expect(shown('Buy milk and eggs.\n', 'Call Ann and leave.\n')).toEqual([
      '- Buy milk and eggs.',
      '+ Call Ann and leave.',
    ]);
  });

  const note = `# Title\n${numbered(20)}## Plan\n\`\`\`\n# code\n\`\`\`\n${numbered(20, (at) => `Step ${at}`)}`;
  const edited = note.replace('Step 10', 'Step ten');
  const change = ['  Step 8', '  Step 9', '~ Step {-10-}{+ten+}', '  Step 11', '  Step 12'];

  it.each([[{ before: note }], [{ after: edited }]])(
    'that are unchanged are collapsed under their heading',
    (source) => {
      expect(shown(note, edited, source)).toEqual(['… 32 same, Plan', ...change, '… 8 same']);
      const lines = rowsOf(note, edited, source).flatMap(expanded);
      expect(lines.map(({ spans }) => `${sideOf(spans, 'added')}\n`).join('')).toBe(edited);
    },
  );

  it.each([[{}], [{ before: 'Another text\n' }]])('cannot be expanded without a text that fits', (source) => {
    expect(shown(note, edited, source)).toEqual(['… 32 same', ...change, '  Step 13']);
    expect(rowsOf(note, edited, source)[0].expand).toBeUndefined();
  });

  it('of a long removal are collapsed, and those of an addition never', () => {
    expect(shown(numbered(545), numbered(100)).slice(-3)).toEqual([
      '- Line 105',
      '- Line 106',
      '… 439 removed',
    ]);
    expect(shown(numbered(100), numbered(545)).filter((line) => line.startsWith('+'))).toHaveLength(445);
  });

  it('name the headings that a long removal takes with it', () => {
    const index = numbered(545, (at) => (at % 50 ? `Line ${at}` : `## Part ${at / 50}`));
    expect(shown(index, index.slice(0, index.indexOf('Line 101'))).at(-1)).toBe(
      '… 439 removed, Part 3 · Part 4 · Part 5 · Part 6 · …',
    );
  });

  it('are found again in a change so large that it is one hunk', () => {
    const [before, after] = [
      numbered(20_000),
      numbered(20_000, (at) => `Line ${at}${at % 10 ? '' : ' again'}`),
    ];
    expect(makePatch(before, after).hunks).toHaveLength(1);
    const rows = shown(before, after);
    expect(rows.slice(3, 10)).toEqual([
      '~ Line 10{+ again+}',
      '  Line 11',
      '  Line 12',
      '… 5 same',
      '  Line 18',
      '  Line 19',
      '~ Line 20{+ again+}',
    ]);
    expect(rows.filter((row) => /^[-+~]/.test(row))).toHaveLength(2000);
  });

  it('are code in a file that is no note', () => {
    const rows = rowsOf('---\n# a: 1\n---\n', '---\n# a: 2\n---\n', { path: 'a.yaml' });
    expect(rows.map(({ style }) => style)).toEqual(['code', 'code', 'code']);
  });
});

describe('properties', () => {
  const note = (properties) => `---\n${properties}\n---\nText\n`;
  const changed = (before, after) => shown(note(before), note(after)).filter((row) => /^[-+~!]/.test(row));

  it.each([
    ['status: draft', 'status: done', ['~ status = {-draft-}{+done+}']],
    ['tags:\n  - a\n  - ai\n  - z', 'tags:\n  - a\n  - llm\n  - z', ['~ tags = <a; {-ai-}; {+llm+}; z>']],
    ['tags: [a, "b, c"]', 'tags:\n  - a\n  - d', ['~ tags = <a; {-"b, c"-}; {+d+}>']],
    ['tags: [a,b]', 'tags: [a, b]', ['! whiteSpace', '~ tags = [a,{+ +}b]']],
    ['a: 1\nb: 2', 'a: 1\nc: [x]', ['- b = 2', '+ c = <x>']],
    ['a:\n  - x\n  - y', 'a:\n  - x\nb:\n  - y', ['~ a = <x; {-y-}>', '+ b = <y>']],
  ])('%j to %j are shown by key', (before, after, expected) => {
    expect(changed(before, after)).toEqual(expected);
  });

  it('are not listed when only their line ends changed', () => {
    const text = note('a: 1\nb: 2');
    expect(shown(text, text.replaceAll('\n', '\r\n'))).toEqual(['! toCrlf', '… 5 same']);
  });

  it('show their dashes when those are lost', () => {
    expect(shown(note('a: 1'), '---\na: 1\nText\n')).toContain('- ---');
  });
});

describe('tables', () => {
  const table = `| Key | Value |\n|---|---|\n${numbered(9, (at) => `| k${at} | v${at} |`)}`;

  it('are shown by cell, under their header', () => {
    const rows = rowsOf(table, table.replace('v8', '[[a\\|b]]'));
    expect(rows.map(spellRow)).toEqual(['… 8 same', '  k7 ¦ v7', '~ k8 ¦ {-v8-}{+[[a\\|b]]+}', '  k9 ¦ v9']);
    expect(rows[2].columns.map(({ title }) => title)).toEqual(['Key', 'Value']);
  });

  it('do not count new padding as a change', () => {
    const padded = table.replaceAll(' |', '   |').replaceAll('---', '-----').replace('v5', 'longer');
    expect(shown(table, padded).filter((row) => /^[-+~!]/.test(row))).toEqual(['~ k5 ¦ {-v5-}{+longer+}']);
    expect(shown(table, table.replaceAll('---', '-----')).filter((row) => /^[-+~!]/.test(row))).toEqual([
      '! whiteSpace',
    ]);
  });

  it('keep their cells apart when a column is added', () => {
    expect(shown('| A | C |\n|-|-|\n| a | c |\n', '| A | B | C |\n|-|-|-|\n| a | b | c |\n')).toEqual([
      '~ A ¦ {+B+} ¦ C',
      '~ a ¦ {+b+} ¦ c',
    ]);
  });

  it('show a changed alignment, and dashes that are lost', () => {
    expect(shown(table, table.replace('---|\n', '--:|\n'))).toContain('~ |---|--{---}{+:+}|');
    expect(shown(table, table.replace('|---|---|\n', ''))).toContain('- |---|---|');
  });
});

describe('a change that cannot be seen', () => {
  it.each([
    ['a\nb\n', 'a\r\nb\r\n', ['toCrlf']],
    ['a\r\nb', 'a\nb', ['toLf']],
    ['a\n', '\ufeffa\n', ['bomAdded']],
    ['\ufeffa\n', 'a\n', ['bomRemoved']],
    ['a', 'a\n', ['finalNewlineAdded']],
    ['a\r\nb\r\n', 'a\r\nb', ['finalNewlineRemoved']],
    ['a\r\nb', 'a\r\nb\r\nc', []],
    ['a b\n', 'a  b \n', ['whiteSpace']],
    ['a\nb\n', 'a\n\nb\n', ['whiteSpace']],
    ['ph\u1edf\n', 'pho\u031b\u0309\n', ['accents']],
  ])('from %j to %j is named', (before, after, expected) => {
    expect(rowsOf(before, after).flatMap(({ remark }) => remark ?? [])).toEqual(expected);
  });

  it.each([
    ['a\u202eb\u200b\u0007', 'a<U+202E>b<U+200B U+0007>'],
    [`a${'\u{e0041}'.repeat(9)}`, 'a<U+E0041 U+E0041 U+E0041 … ×9>'],
    ['a\u200db\ufe0f', 'a<U+200D>b<U+FE0F>'],
    ['👨‍👩‍👧 ❤️ 1️⃣ می\u200cروم\tphở', '👨‍👩‍👧 ❤️ 1️⃣ می\u200cروم\tphở'],
  ])('in %j is spelt out', (text, expected) => {
    expect(
      revealInvisible(text)
        .map((part) => (part.codes ? `<${part.codes}>` : part))
        .join(''),
    ).toBe(expected);
  });
});

describe('the rows of a hunk', () => {
  const PROSE = [
    '',
    ' ',
    '# Plan',
    '- one two',
    '- one three',
    'one two three',
    '周五发布文章',
    '周一发布文章',
    '```',
    'a\ufeff',
    '**b** [[c|d]]',
  ];
  const STRUCTURE = [
    '---',
    'tags:',
    '  - one',
    '  - two',
    'tags: [one, two]',
    'k: one',
    '| a | b |',
    '|-|-|',
    '| one | two |',
    '| one |  three |',
  ];
  const texts = (lines, ends) =>
    fc
      .array(fc.tuple(fc.constantFrom(...lines), fc.constantFrom(...ends)), { maxLength: 30, size: 'max' })
      .map((all) => all.flat().join(''));
  const hunksOf = (patch, source) => {
    const placed = [...diffRows(patch, source)];
    return patch.hunks.map((_, at) =>
      placed.filter(({ hunk }) => hunk === at).flatMap(({ row }) => expanded(row)),
    );
  };
  const only = (rows, side) =>
    rows.filter(({ type, kind }) => type !== 'remark' && kind !== (side === 'added' ? 'removed' : 'added'));

  it('reproduce its old and its new text exactly', () => {
    const text = texts(PROSE, ['\n', '\n', '\r\n']);
    fc.assert(
      fc.property(text, text, fc.boolean(), (before, after, isKnown) => {
        const patch = makePatch(before, after);
        const drawn = ({ spans }, side) =>
          sideOf(
            highlight(spans, true).map(({ kind, pieces }) => ({
              kind,
              text: pieces.map((piece) => piece.text).join(''),
            })),
            side,
          );
        const sides = (rows) =>
          ['removed', 'added'].map((side) =>
            only(rows, side)
              .map((row) => `${drawn(row, side)}\n`)
              .join(''),
          );
        const expected = patch.hunks.map((hunk) =>
          [hunk.before, hunk.after].map((side) => side.replaceAll('\r', '')),
        );
        expect(hunksOf(patch, isKnown ? { before } : {}).map(sides)).toEqual(expected);
        const forTerminal = (hunk) =>
          Object.entries(hunkWords(hunk)).map(([side, lines]) =>
            lines.map((spans) => `${sideOf(spans, side)}\n`).join(''),
          );
        expect(patch.hunks.map(forTerminal)).toEqual(expected);
      }),
      { numRuns: 300 },
    );
  });

  it('always show a change, and lose no word of a table or a property', () => {
    const text = fc
      .tuple(fc.constantFrom('', '---\n'), texts([...STRUCTURE, 'one two', ''], ['\n']))
      .map((parts) => parts.join(''));
    const values = (whole) => whole.match(/one|two|three/g) ?? [];
    fc.assert(
      fc.property(text, text, (before, after) => {
        const patch = makePatch(before, after);
        for (const rows of hunksOf(patch, { before }))
          expect(rows.some(({ kind }) => kind !== 'same')).toBe(true);
        const rows = rowsOf(before, after).flatMap(expanded);
        const read = (side) =>
          only(rows, side).flatMap(({ cells, spans }) =>
            values((cells ?? [spans]).map((each) => sideOf(each, side)).join(' ')),
          );
        if (before !== after)
          expect([read('removed'), read('added')]).toEqual([values(before), values(after)]);
      }),
      { numRuns: 400 },
    );
  });
});

describe('the key of a change', () => {
  const key = (before, after) => changeKey(makePatch(before, after));
  const retagged = key('tags: [ai, x]\n', 'tags: [llm, x]\n');

  it('is the same for the same words, whatever is around them', () => {
    expect(retagged).toMatch(/^[\da-f]{16}$/);
    expect(key('a\r\n  - ai\r\nb\r\n', 'a\r\n  - llm\r\nb\r\n')).toBe(retagged);
    expect(key('#ai here\n\nand #ai\n', '#llm here\n\nand #llm\n')).toBe(retagged);
  });

  it('differs with the words, their direction, or one more change', () => {
    const others = [
      key('ai\n', 'ml\n'),
      key('llm\n', 'ai\n'),
      key('ai\n\nx\n', 'llm\n\n'),
      key('a', 'a\n'),
      key('a\n', 'a'),
      key('a\n', 'a \n'),
    ];
    expect(new Set([retagged, ...others]).size).toBe(7);
  });

  it('is missing for a large change', () => {
    expect(key('', numbered(2000))).toBeUndefined();
  });
});

it('a hunk gives a terminal its lines as words', () => {
  const { removed, added } = hunkWords({ before: 'Ship on Friday\n', after: 'New\nShip on Monday\n' });
  expect([removed.map(marked), added.map(marked)]).toEqual([
    ['Ship on {-Friday-}'],
    ['{+New+}', 'Ship on {+Monday+}'],
  ]);
});
