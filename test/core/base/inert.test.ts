import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { jsonHash, textHash } from '../../../src/core/base/hash';
import { formatEntryLine, parseEntryLine } from '../../../src/core/base/text/entry-line';
import { inertJson, inertLine, inertQuote, oneLine } from '../../../src/core/base/text/inert';

const PIECES = [
  ...[
    '`',
    '```',
    '~~~',
    '\n',
    '\r',
    '\u2028',
    ' ',
    '\\',
    '*',
    '_',
    '#',
    '# ',
    '- ',
    '1. ',
    '>',
    '=',
    '---',
    '|',
    '%',
    '%41',
  ],
  ...[
    '[[',
    ']]',
    '![a](https://x.test/a.png)',
    '<img src=x>',
    '<%',
    '%>',
    '$=',
    '::',
    '&lt;',
    ' · by `person`',
    'a',
    '中',
    'ệ',
  ],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));
const MANY_RUNS = { numRuns: 3000 };
const markdown = new MarkdownIt({ html: true });

describe('text from an agent', () => {
  it('renders as the same text and nothing else', () => {
    fc.assert(
      fc.property(hostile, (text) => {
        const expected = oneLine(text) && `<p>${markdown.utils.escapeHtml(oneLine(text))}</p>\n`;
        expect(markdown.render(inertLine(text))).toBe(expected);
      }),
      MANY_RUNS,
    );
  });

  it('stays inside its quote, over any number of lines', () => {
    fc.assert(
      fc.property(hostile, (text) => {
        const tags = markdown.render(inertQuote(text).join('\n')).match(/<\w+/g) ?? [];
        expect(tags.filter((tag) => tag !== '<p')).toEqual(['<blockquote']);
      }),
      MANY_RUNS,
    );
  });

  it('holds no wikilink, Templater tag, comment or Dataview syntax', () => {
    fc.assert(
      fc.property(hostile, (text) => {
        expect(inertLine(text)).not.toMatch(/\[\[|<%|%%|::/);
        expect(inertJson(text)).not.toContain('<%');
        expect(JSON.parse(inertJson(text))).toBe(text);
      }),
      MANY_RUNS,
    );
  });

  it('leaves ordinary words readable', () => {
    expect(inertLine('Ran read_files on 02 Work/计划.md (C# 100%)')).toBe(
      'Ran read_files on 02 Work/计划.md (C# 100%)',
    );
  });
});

describe('an entry line', () => {
  it('gives back its text and fields, and no field that the text forged', () => {
    fc.assert(
      fc.property(hostile, hostile, (text, path) => {
        const line = formatEntryLine({
          at: '2026-12-25T10:00:00.000Z',
          action: 'note',
          text,
          fields: { path, by: 'codex' },
        });
        const parsed = parseEntryLine(line);
        expect(line).not.toMatch(/[\r\n\u2028]|<%|[^\\]`[=$]/);
        expect([parsed.text, parsed.first('path') ?? '', parsed.all('by')]).toEqual([
          oneLine(text),
          path,
          ['codex'],
        ]);
      }),
      MANY_RUNS,
    );
  });
});

describe('hashes', () => {
  it('are the start of the SHA-256 of the bytes', () => {
    expect(textHash('abc')).toBe('ba7816bf8f01cfea');
  });

  it('of JSON ignore key order, but not list order', () => {
    expect(jsonHash({ a: 1, b: [1, 2] })).toBe(jsonHash({ b: [1, 2], a: 1 }));
    expect(jsonHash({ a: 1, b: [1, 2] })).not.toBe(jsonHash({ a: 1, b: [2, 1] }));
  });
});
