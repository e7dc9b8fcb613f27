import { distance } from 'fastest-levenshtein';
import { toPlainForms } from '../../base/text/normalize';

/** Anything but ASCII and unified Chinese characters, which normalising never changes. */
const MAY_HAVE_OTHER_FORMS = /[^ -~\u4e00-\u9fff]/;
/** `+`, `#` and `&` are left out, because they tell names such as C and C++ apart. */
const SPACING_AND_PUNCTUATION = /[\s_\-,.:;!?'"()\u200b\u2010-\u2027\u3001\u3002\u3008-\u3011]+/g;
const EMOJI = /[\u2600-\u27bf\u{1f000}-\u{1faff}]|\ufe0f/gu;
const SHORTEST_WORD = 5;
/** In a shorter word, one different letter too often makes another word, as with "stack" and "stock". */
const SHORTEST_WITH_WRONG_LETTER = 7;

/** Strips a name of what people vary freely: letter case, spacing, punctuation, emoji and full-width forms. */
export function simplifiedName(name: string): string {
  const plain = MAY_HAVE_OTHER_FORMS.test(name) ? toPlainForms(name).replace(EMOJI, '') : name;
  return plain.toLowerCase().replace(SPACING_AND_PUNCTUATION, '');
}

export function numbersIn(name: string): string {
  return toPlainForms(name).match(/\d+/g)?.join() ?? '';
}

/** Unlike spacing, a symbol or a title's brackets can tell two things of one name apart, such as a book and its film. */
export function marksIn(name: string): string {
  return name.match(/[\p{So}\u3008-\u3011]/gu)?.join('') ?? '';
}

/** This and `isNear` are quick tests to run before `isMisspelling`. They take the results of `simplifiedName`. */
export function mayBeMisspelled(simplified: string): boolean {
  return /[a-z]{5}/.test(simplified);
}

export function isNear(simplified: string, other: string): boolean {
  return Math.abs(simplified.length - other.length) <= 1 && distance(simplified, other) <= 2;
}

/**
 * Whether two names differ by one slip in one long word of Latin letters. In a short word, a number,
 * a Vietnamese syllable or a Chinese phrase, one other character makes another name.
 */
export function isMisspelling(name: string, other: string): boolean {
  const [words, otherWords] = [wordsOf(name), wordsOf(other)];
  if (words.length !== otherWords.length) return false;
  const differing = words.flatMap((word, at) => (word === otherWords[at] ? [] : [word, otherWords[at]]));
  const [a = '', b = ''] = differing;
  if (differing.length !== 2 || !/^[a-z]+$/.test(a + b) || a[0] !== b[0]) return false;
  if (Math.min(a.length, b.length) < SHORTEST_WORD) return false;
  // Before the last word, a plural makes another term, as in "future value" and "futures value".
  if (words.at(-1) !== a && (a === `${b}s` || b === `${a}s`)) return false;
  const edits = distance(a, b);
  if (edits === 1) return a.length !== b.length || a.length >= SHORTEST_WITH_WRONG_LETTER;
  return edits === 2 && [...a].sort().join('') === [...b].sort().join('');
}

function wordsOf(name: string): string[] {
  return name
    .toLowerCase()
    .split(SPACING_AND_PUNCTUATION)
    .filter((word) => word !== '');
}
