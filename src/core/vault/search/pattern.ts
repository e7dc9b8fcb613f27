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
   * Only a key with a space has this. It lets a space stand for any spacing, matches at the anchor, and captures what leads up to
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

export function patternOf(key: string): SearchPattern {
  const word = key.split(' ').reduce((a, b) => (b.length > a.length ? b : a));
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
  from: number,
): number {
  // V8 has too many kinds of string to remember where each one's `indexOf` is.
  for (let at = from + anchorAt - 1; (at = String.prototype.indexOf.call(text, anchor, at + 1)) >= 0;) {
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
