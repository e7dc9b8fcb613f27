import fc from 'fast-check';
import { it } from 'vitest';
import { findPattern, patternOf } from '../../../../src/core/vault/search/pattern';

const made = (pieces, minLength, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength }).map((each) => each.join(''));
const texts = made(['e', 'ez', 'z', ' ', '\n '], 0, 30);

it('finds what a plain search finds, wherever its anchor lies', () => {
  const isAlike = (text, key, from) => findPattern(patternOf(key), text, from) === text.indexOf(key, from);
  fc.assert(fc.property(texts, made('ez', 1, 4), fc.nat(9), isAlike), { numRuns: 2000 });
});

it('finds a phrase across any spacing', () => {
  const isAlike = (text, words) =>
    findPattern(patternOf(words.join(' ')), text, 0) === text.search(words.join('\\s+'));
  fc.assert(fc.property(texts, fc.array(made('ez', 1, 3), { minLength: 1, maxLength: 3 }), isAlike), {
    numRuns: 2000,
  });
});
