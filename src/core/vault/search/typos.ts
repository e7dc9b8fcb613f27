import { distance } from 'fastest-levenshtein';
import { memoize } from '../../base/lazy';
import { compareText } from '../../base/paths';
import { endOfWord, isLetterBefore } from './hits';
import { findPattern, patternOf, type SearchPattern } from './pattern';
import type { SearchNote } from './search-note';
import { placesWith } from './tally';

/** A shorter word is one letter away from too many others. */
const CORRECTABLE = /^[a-z]{5,40}$/;
const LENGTH_FOR_TWO_SLIPS = 9;
/** A word in a title is more likely to be what was meant. */
const IN_TITLE = 5;

/** Finds the word that was probably meant: the one with the fewest slips, and of those the one that the notes use most. */
export function wordMeant(
  typed: string,
  notes: readonly SearchNote[],
  isShown: (note: SearchNote) => boolean,
): string | undefined {
  if (!CORRECTABLE.test(typed)) return undefined;
  const most = typed.length < LENGTH_FOR_TWO_SLIPS ? 1 : 2;
  const slipsTo = memoize((word) => (/^[a-z]+$/.test(word) ? slipsBetween(typed, word) : Infinity));
  // One slip leaves the start or the end of a word intact, so only the words that have either are compared.
  const size = Math.min(4, (typed.length - 1) >> 1);
  const votes = new Map<string, number>();
  for (const part of [typed.slice(0, size), typed.slice(-size)].map(patternOf)) {
    const vote = (note: SearchNote, key: string, worth: number) => {
      for (const word of wordsHolding(part, key, typed.length - most, typed.length + most))
        if (slipsTo(word) <= most && isShown(note)) votes.set(word, (votes.get(word) ?? 0) + worth);
    };
    for (const at of placesWith(part, notes)) {
      const note = notes[at] as SearchNote;
      vote(note, note.titleKey, IN_TITLE);
      vote(note, note.key, 1);
    }
  }
  const [best] = [...votes].sort(
    ([a, forA], [b, forB]) => slipsTo(a) - slipsTo(b) || forB - forA || compareText(a, b),
  );
  return best?.[0];
}

function wordsHolding(part: SearchPattern, key: string, shortest: number, longest: number): string[] {
  const words: string[] = [];
  for (let end = 0, start; (start = findPattern(part, key, end)) >= 0;) {
    end = endOfWord(key, start);
    while (end - start <= longest && isLetterBefore(key, start)) start--;
    if (end - start >= shortest && end - start <= longest) words.push(key.slice(start, end));
  }
  return words;
}

/** A slip is a letter that is missing, added or wrong, or two that have changed places. */
function slipsBetween(typed: string, word: string): number {
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  const swapped = typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  return Math.min(distance(typed, word), 1 + distance(swapped, word));
}
