import { lazy } from '../../base/lazy';

const words = lazy(() => new Intl.Segmenter(undefined, { granularity: 'word' }));
const graphemes = lazy(() => new Intl.Segmenter(undefined, { granularity: 'grapheme' }));

/** No emoji or stack of accents in real text is longer than this. */
const LONGEST_GRAPHEME = 64;
/** The segmenter joins an invisible character to the space before it, which would show that space as replaced. */
const SPACE_AND_FORMAT = /^ [\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/;

/**
 * Splits a text into words, spaces and marks. It knows the words of languages without spaces, and never parts a letter
 * from its accents or splits an emoji. A date or a time stays whole, since half of one says nothing.
 */
export function segmentsOf(text: string): string[] {
  const segments: string[] = [];
  for (const { segment, index } of words().segment(text)) {
    if (/^\d/.test(segment) && /^\d[-:/]$/.test(text.slice(Math.max(0, index - 2), index)))
      segments.push(segments.splice(-2).join('') + segment);
    else if (SPACE_AND_FORMAT.test(segment)) segments.push(' ', segment.slice(1));
    else segments.push(segment);
  }
  return segments;
}

/** Moves an offset back to the start of the character that it lies in, as a reader would count characters. */
export function characterStart(text: string, offset: number): number {
  if (offset >= text.length) return text.length;
  const from = Math.max(0, offset - LONGEST_GRAPHEME);
  const around = graphemes().segment(text.slice(from, offset + 2));
  return from + (around.containing(offset - from)?.index ?? 0);
}
