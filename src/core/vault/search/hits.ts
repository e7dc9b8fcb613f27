import { stem } from 'porter2';
import { findPattern, patternOf, type SearchPattern } from './pattern';

/** A word or phrase in one spelling, ready to be found in keys. Like a pattern, it is plain data. */
export interface Sought {
  readonly key: string;
  /** What all its forms begin with. */
  readonly root: SearchPattern;
  /** The stem of its forms, or an empty string if it has only one. */
  readonly stem: string;
  readonly opensWord: boolean;
  readonly closesWord: boolean;
}

/** How well a hit fits, from best to worst. With fractions, V8 would keep discarding the optimised search. */
export const WHOLE_WORD = 100;
export const INFLECTED = 85;
const START_OF_WORD = 35;
const INSIDE_WORD = 10;

/** More hits would change little, and a common letter would make a search slow. */
export const ENOUGH_HITS = 12;
const MAX_VISITS = 100;

export function soughtOf(key: string, takesForms: boolean): Sought {
  const stemmed = takesForms && /^[a-z]{3,}$/.test(key) ? stem(key) : '';
  return {
    key,
    root: patternOf(stemmed === '' ? key : rootOf(key, stemmed)),
    stem: stemmed,
    opensWord: isLetterAt(key, 0),
    closesWord: isLetterBefore(key, key.length),
  };
}

/** A stem's last letter is not always written: `making` has the stem `make`, and `study` has `studi`. */
function rootOf(word: string, stemmed: string): string {
  let length = stemmed.replace(/[ei]$/, '').length;
  while (!word.startsWith(stemmed.slice(0, length))) length--;
  return word.slice(0, Math.max(2, length));
}

/** Gives the fit of the best hit in a key, or 0. `first` is where the root first stands, or -1. */
export function fitIn(sought: Sought, key: string, first = findPattern(sought.root, key, 0)): number {
  let best = 0;
  for (let at = first; at >= 0; at = findPattern(sought.root, key, at + 1)) {
    best = Math.max(best, fitAt(sought, key, at));
    if (best === WHOLE_WORD) break;
  }
  return best;
}

/** Counts the hits in a key whose best has this fit. One that fits worse counts for less than one. */
export function countIn(sought: Sought, key: string, fit: number): number {
  const { root } = sought;
  let sum = 0;
  let at = findPattern(root, key, 0);
  for (let visits = 0; at >= 0 && visits < MAX_VISITS && sum < ENOUGH_HITS * fit; visits++) {
    sum += fitAt(sought, key, at);
    at = findPattern(root, key, at + root.key.length);
  }
  return Math.min(ENOUGH_HITS, Math.max(1, sum / fit));
}

/** Gives the offsets of the first `count` hits that are whole words, or else of the best that there are. */
export function offsetsIn(sought: Sought, key: string, from: number, count: number): number[] {
  const { root } = sought;
  const offsets: number[] = [];
  let at = findPattern(root, key, from);
  const least = Math.min(INFLECTED, fitIn(sought, key, at));
  for (; least > 0 && at >= 0 && offsets.length < count; at = findPattern(root, key, at + 1))
    if (fitAt(sought, key, at) >= least) offsets.push(at);
  return offsets;
}

/** A gap of this many bytes, which is a few words, halves the nearness. */
const HALF_NEAR = 12;
const FARTHEST = 80;

/** Rates how closely one word is ever followed by another: 1 for side by side, down to 0. */
export function nearnessOf(first: Sought, second: Sought, key: string): number {
  let gap = FARTHEST;
  let at = findPattern(first.root, key, 0);
  for (let visits = 0; at >= 0 && gap > 0 && visits < MAX_VISITS; visits++) {
    const next = findPattern(second.root, key, at + 1);
    if (next < 0) break;
    const between = Math.max(0, next - at - first.key.length - 1);
    if (between < gap && fitAt(first, key, at) > INSIDE_WORD && fitAt(second, key, next) > INSIDE_WORD)
      gap = between;
    at = findPattern(first.root, key, Math.max(at + 1, next - first.key.length - gap));
  }
  return gap === FARTHEST ? 0 : HALF_NEAR / (HALF_NEAR + gap);
}

/** Rates a place at which the root stands. It gives 0 for another word with that root. */
function fitAt(sought: Sought, key: string, at: number): number {
  const isTyped = sought.key.length === sought.root.key.length || key.startsWith(sought.key, at);
  const isInside = isLetterBefore(key, at) && sought.opensWord;
  const goesOn = isLetterAt(key, at + sought.key.length) && sought.closesWord;
  if (isInside) return isTyped ? INSIDE_WORD : 0;
  if (isTyped && !goesOn) return WHOLE_WORD;
  const isForm = sought.stem !== '' && stem(key.slice(at, endOfWord(key, at))) === sought.stem;
  return isForm ? INFLECTED : isTyped ? START_OF_WORD : 0;
}

/** Has 1 for each byte that starts a digit, or a letter of a script with spaces: Latin, Greek or Cyrillic. */
const LETTERS = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(
    (byte >= 0x61 && byte <= 0x7a) ||
      (byte >= 0x30 && byte <= 0x39) ||
      (byte >= 0xc3 && byte <= 0xd4) ||
      byte === 0xe1,
  ),
);

function isLetterAt(key: string, at: number): boolean {
  return at >= 0 && at < key.length && LETTERS[key.charCodeAt(at)] === 1;
}

export function isLetterBefore(key: string, end: number): boolean {
  let at = end - 1;
  while (at > 0 && at > end - 4 && key.charCodeAt(at) >> 6 === 0b10) at--;
  return isLetterAt(key, at);
}

export function endOfWord(key: string, from: number): number {
  let at = from;
  while (isLetterAt(key, at)) at++;
  return at;
}
