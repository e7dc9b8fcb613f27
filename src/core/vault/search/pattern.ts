import { escapeRegExp } from '../../base/text/patterns';

/**
 * A term that is ready to be searched for. It is plain data, since a new closure for each query would make V8 discard
 * the optimised search.
 */
export interface SearchPattern {
  readonly key: string;
  /** `indexOf` skips quickly to the first byte of what it looks for, so it is given a part that starts with a rare one. */
  readonly anchor: string;
  readonly anchorAt: number;
  /**
   * Only a phrase has this. It lets a space stand for any spacing, matches at the anchor, and captures what leads up to
   * it.
   */
  readonly spaced: RegExp | null;
}

/**
 * Common bytes, roughly from the most common to the least. The first bytes of characters outside ASCII are common too.
 */
const COMMON_BYTES = ' etaoinsrl\x80\xbc\xb8cdhmupgfbywkv';
/** For a longer anchor, V8's `indexOf` builds tables in every call. */
const MAX_ANCHOR = 6;

export function patternOf(key: string, isPhrase: boolean): SearchPattern {
  const word = isPhrase ? key.split(' ').reduce((a, b) => (b.length > a.length ? b : a)) : key;
  const rarest = rarestIn(word);
  const anchorAt = key.indexOf(word) + rarest;
  const loosely = (part: string) => escapeRegExp(part).replaceAll(' ', '[ \\t\\r\\n]+');
  const source = `(?<=(${loosely(key.slice(0, anchorAt))}))${loosely(key.slice(anchorAt))}`;
  const spaced = word === key ? null : new RegExp(source, 'y');
  return { key, anchor: word.slice(rarest, rarest + MAX_ANCHOR), anchorAt, spaced };
}

/** Gives the offset at which a pattern next starts in a key, or -1. */
export function findPattern(
  { key, anchor, anchorAt, spaced }: SearchPattern,
  text: string,
  from = 0,
): number {
  for (let at = text.indexOf(anchor, from + anchorAt); at >= 0; at = text.indexOf(anchor, at + 1)) {
    if (spaced) {
      spaced.lastIndex = at;
      const lead = spaced.exec(text)?.[1];
      if (lead !== undefined && at - lead.length >= from) return at - lead.length;
    } else if (text.startsWith(key, at - anchorAt)) return at - anchorAt;
  }
  return -1;
}

/**
 * Gives the offset of a key's rarest byte. The last is never chosen, since an anchor of one byte would be found too
 * often.
 */
function rarestIn(key: string): number {
  const rarities = [...key.slice(0, -1)].map((byte) => {
    const rank = COMMON_BYTES.indexOf(byte);
    return rank >= 0 ? rank : byte >= '\xc0' ? 0 : byte >= '\x80' ? 20 : 30;
  });
  return Math.max(0, rarities.indexOf(Math.max(...rarities)));
}

const WHOLE_WORD = 1;
const START_OF_WORD = 0.35;
const INSIDE_WORD = 0.1;
const FOR_REPEATS = 1.2;
export const MAX_STRENGTH = WHOLE_WORD * (1 + FOR_REPEATS);

/** More hits would change little, and a common letter would make a search slow. */
const ENOUGH_HITS = 5;
const MAX_VISITS = 48;
const USUAL_LENGTH = 2000;

interface Hits {
  /**
   * How well the text matches, or 0 without a hit. Repeats raise it, but never to the strength of a better kind of hit.
   */
  readonly strength: number;
  /** Where the first of the best hits starts. */
  readonly at: number;
}

const NO_HITS: Hits = { strength: 0, at: -1 };

export function hitsOf(pattern: SearchPattern, key: string, from = 0): Hits {
  let at = findPattern(pattern, key, from);
  if (at < 0) return NO_HITS;
  const wanted = pattern.key;
  const opensWord = isLetterAt(wanted, 0);
  const closesWord = isLetterBefore(wanted, wanted.length);
  let best = 0;
  let first = at;
  let count = 0;
  for (let visits = 0; at >= 0 && visits < MAX_VISITS; visits++) {
    const end = at + wanted.length;
    const isInside = opensWord && isLetterBefore(key, at);
    const kind = isInside ? INSIDE_WORD : closesWord && isLetterAt(key, end) ? START_OF_WORD : WHOLE_WORD;
    if (kind > best) {
      best = kind;
      first = at;
      count = 0;
    }
    if (kind === best && ++count >= ENOUGH_HITS && best === WHOLE_WORD) break;
    at = findPattern(pattern, key, end);
  }
  return {
    strength: best * (1 + (FOR_REPEATS * count) / (count + 1 + key.length / USUAL_LENGTH)),
    at: first,
  };
}

/** Whether a letter or digit starts here, in a script that puts spaces between its words: Latin, Greek or Cyrillic. */
function isLetterAt(key: string, at: number): boolean {
  const byte = at >= 0 && at < key.length ? key.charCodeAt(at) : 0;
  if (byte < 0x80) return (byte >= 0x61 && byte <= 0x7a) || (byte >= 0x30 && byte <= 0x39);
  return (byte >= 0xc3 && byte <= 0xd4) || byte === 0xe1;
}

function isLetterBefore(key: string, end: number): boolean {
  let at = end - 1;
  while (at > 0 && at > end - 4 && key.charCodeAt(at) >> 6 === 0b10) at--;
  return isLetterAt(key, at);
}
