import { escapeRegExp } from '../../base/text/escape-pattern';

/** Plain data, not a closure: with a new function for each query, V8 would throw away the optimised search. */
export interface Pattern {
  readonly key: string;
  /** `indexOf` skips quickly to the first byte of what it looks for, so it is given a part that starts with a rare one. */
  readonly anchor: string;
  readonly anchorAt: number;
  /** For a phrase, in which a space stands for any spacing. It matches at the anchor, and captures what leads up to it. */
  readonly spaced: RegExp | null;
}

/** Roughly, the rarer the later. The others that come often are the first bytes of characters outside ASCII. */
const COMMON_BYTES = ' etaoinsrl\x80\xbc\xb8cdhmupgfbywkv';
/** For a longer one, V8 builds tables in every call. */
const MAX_ANCHOR = 6;

export function patternOf(key: string, isPhrase: boolean): Pattern {
  const word = isPhrase ? key.split(' ').reduce((a, b) => (b.length > a.length ? b : a)) : key;
  const rarest = rarestIn(word);
  const anchorAt = key.indexOf(word) + rarest;
  const loosely = (part: string) => escapeRegExp(part).replaceAll(' ', '[ \\t\\r\\n]+');
  const source = `(?<=(${loosely(key.slice(0, anchorAt))}))${loosely(key.slice(anchorAt))}`;
  const spaced = word === key ? null : new RegExp(source, 'y');
  return { key, anchor: word.slice(rarest, rarest + MAX_ANCHOR), anchorAt, spaced };
}

/** Where a pattern next starts in a key, or -1. */
export function find({ key, anchor, anchorAt, spaced }: Pattern, text: string, from = 0): number {
  for (let at = text.indexOf(anchor, from + anchorAt); at >= 0; at = text.indexOf(anchor, at + 1)) {
    if (spaced) {
      spaced.lastIndex = at;
      const lead = spaced.exec(text)?.[1];
      if (lead !== undefined && at - lead.length >= from) return at - lead.length;
    } else if (text.startsWith(key, at - anchorAt)) return at - anchorAt;
  }
  return -1;
}

/** Never the last byte, which alone would be found too often. */
function rarestIn(key: string): number {
  const rarities = [...key.slice(0, -1)].map((byte) => {
    const rank = COMMON_BYTES.indexOf(byte);
    return rank >= 0 ? rank : byte >= '\xc0' ? 0 : byte >= '\x80' ? 20 : 30;
  });
  return Math.max(0, rarities.indexOf(Math.max(...rarities)));
}
