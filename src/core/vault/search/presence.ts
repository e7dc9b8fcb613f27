import { find, type Pattern } from './pattern';

const WHOLE_WORD = 1;
const START_OF_WORD = 0.35;
const INSIDE_WORD = 0.1;
const FOR_REPEATS = 1.2;
export const MAX_STRENGTH = WHOLE_WORD * (1 + FOR_REPEATS);

/** More hits would change little, and a common letter would make a search slow. */
const ENOUGH_HITS = 5;
const MAX_VISITS = 48;
const USUAL_LENGTH = 2000;

export interface Presence {
  /** 0 when absent. Repeats in a short text raise it, but never to that of a better kind of hit. */
  readonly strength: number;
  /** Where the first of the best hits starts. */
  readonly at: number;
}

const ABSENT: Presence = { strength: 0, at: -1 };

export function presenceOf(pattern: Pattern, key: string, from = 0): Presence {
  let at = find(pattern, key, from);
  if (at < 0) return ABSENT;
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
    at = find(pattern, key, end);
  }
  return {
    strength: best * (1 + (FOR_REPEATS * count) / (count + 1 + key.length / USUAL_LENGTH)),
    at: first,
  };
}

/** A letter or digit of a script that puts spaces between its words: Latin, Greek or Cyrillic. */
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
