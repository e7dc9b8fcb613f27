import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findSecrets, mayHoldSecret, PATTERNS } from '../../../src/core/base/secrets/find-secrets';
import { linkingSpans, proseSpans } from '../../../src/core/markdown/blocks/prose-spans';
import { outlineOf } from '../../../src/core/markdown/outline';
import { contentsOfOutline, noteOf, readNote } from '../../../src/core/markdown/read-note';
import { TOKEN } from '../../support/writes';

// The last byte of 加 is a no-break space in Latin-1.
const PIECES = [
  ...[
    '\n',
    '\n\n',
    '\r\n',
    '\n- ',
    '\n# ',
    '- ',
    '1. ',
    '> ',
    '[^加]: ',
    '  ',
    '    ',
    '\t',
    '\u3000',
    '---\n',
  ],
  ...['```', '~~~', '$$', '$', '`', '<!--', '-->', '\\', '!', '|', '加', '[', ']', '](', ')'],
  ...['[[a]]', '[[加\u3000]]', '[b](c加)', '---\n加: "[[d]]"\n---\n'],
];
const markdown = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' })
  .map((pieces) => pieces.join(''));
const forAnyMarkdown = (check) => fc.assert(fc.property(markdown, check), { numRuns: 3000 });

function encoded(text) {
  const buffer = Buffer.from(text);
  return { bytes: buffer.toString('latin1'), decode: (start, end) => buffer.toString('utf8', start, end) };
}

describe('the shortcuts of the index', () => {
  it('read the same note from bytes as from text', () => {
    forAnyMarkdown((text) => {
      expect(noteOf('s.md', contentsOfOutline(outlineOf(encoded(text))), () => null)).toEqual(
        readNote('s.md', text, () => null),
      );
    });
  });

  it('skip no prose that may hold a link', () => {
    forAnyMarkdown((text) => {
      const mayLink = ({ start, end }) => /\[\[|\]\(/.test(text.slice(start, end));
      expect(linkingSpans(text, 0).filter(mayLink)).toEqual(proseSpans(text, 0).filter(mayLink));
    });
  });

  it.each(Object.entries(PATTERNS))('notice whatever the pattern for a %s matches', (_, { source }) => {
    // fast-check cannot generate from assertions. The spaces and the host around a match satisfy them.
    const match = fc.stringMatching(new RegExp(`^(?:${source.replace(/\\b|\(\?[=!][^)]*\)/g, '')})$`), {
      size: 'xsmall',
    });
    const isNoticed = (text) => mayHoldSecret(`a@b\nc ${text.replace(/@$/, '@host')} d\n`);
    fc.assert(fc.property(match, isNoticed), { numRuns: 300 });
  });

  it.each([
    ['a token', `加${TOKEN}加`],
    ['a key with wide spaces', `-----BEGIN ${'PRIVATE'} KEY-----\u3000${'aB3d'.repeat(12)}`],
  ])('notice %s in bytes', (_, text) => {
    expect(findSecrets(text)).toHaveLength(1);
    expect(mayHoldSecret(encoded(text).bytes)).toBe(true);
  });
});
