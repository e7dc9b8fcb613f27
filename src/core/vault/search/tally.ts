import { fitIn, INFLECTED, WHOLE_WORD } from './hits';
import { findPattern, type SearchPattern } from './pattern';
import type { SearchTerm } from './query';
import type { SearchNote } from './search-note';

/** Which notes hold a term. A note is given by its place among those that were searched. */
export interface Tally {
  readonly term: SearchTerm;
  readonly holders: readonly number[];
  /** For each place, the fit of the best hit, or 0. Its properties are part of a note's text. */
  readonly inText: Uint8Array;
  readonly inTitle: Uint8Array;
  /** In the `title` and `aliases` properties, where the file's name has no hit as good. */
  readonly inAlias: Uint8Array;
  /** BM25's inverse document frequency: the fewer notes hold a term, the more it tells. */
  readonly weight: number;
}

export function tallyOf(term: SearchTerm, notes: readonly SearchNote[]): Tally {
  const { plain, tag, mayBeInPath } = term;
  const holders: number[] = [];
  const inText = new Uint8Array(notes.length);
  const inTitle = new Uint8Array(notes.length);
  const inAlias = new Uint8Array(notes.length);
  let sum = 0;
  for (const at of tag !== null || mayBeInPath ? [...notes.keys()] : placesWith(plain.root, notes)) {
    const note = notes[at] as SearchNote;
    const first = findPattern(plain.root, note.key, 0);
    const text = tag !== null && note.hasTag(tag) ? WHOLE_WORD : fitIn(plain, note.key, first);
    const title = fitIn(plain, mayBeInPath ? note.pathKey : note.titleKey);
    if (text + title > 0) holders.push(at);
    inText[at] = text;
    inTitle[at] = title;
    if (title < text && first < note.bodyStart) inAlias[at] = fitIn(plain, note.namesKey);
    // `rag` is not common just because `storage` is.
    sum += Math.min(INFLECTED, Math.max(text, title));
  }
  return { term, holders, inText, inTitle, inAlias, weight: weightOf(sum / INFLECTED, notes.length) };
}

/** Finds the notes that have a pattern in their text or title. It is small, so that V8 optimises it soon and for good. */
export function placesWith(pattern: SearchPattern, notes: readonly SearchNote[]): number[] {
  const places: number[] = [];
  for (let at = 0; at < notes.length; at++) {
    const { key, titleKey } = notes[at] as SearchNote;
    if (findPattern(pattern, key, 0) >= 0 || findPattern(pattern, titleKey, 0) >= 0) places.push(at);
  }
  return places;
}

function weightOf(holders: number, notes: number): number {
  return Math.log(1 + (notes - holders + 0.5) / (holders + 0.5));
}

export function isHeld({ inText, inTitle }: Tally, at: number): boolean {
  return inText[at] !== 0 || inTitle[at] !== 0;
}

/** Whether one note holds a term that was not tallied. */
export function isIn(note: SearchNote, { plain }: SearchTerm): boolean {
  return fitIn(plain, note.key) > 0 || fitIn(plain, note.titleKey) > 0;
}

/** Gives the places of the notes that hold all of the terms. */
export function holdersOfAll([first, ...rest]: readonly Tally[]): readonly number[] {
  return rest.reduce((left, tally) => left.filter((at) => isHeld(tally, at)), first?.holders ?? []);
}

/** Gives the places of the notes that hold any of the terms. */
export function holdersOfAny(tallies: readonly Tally[]): readonly number[] {
  const places: number[] = [];
  const isTaken = new Uint8Array(tallies[0]?.inText.length ?? 0);
  for (const { holders } of tallies) {
    for (const at of holders) {
      if (isTaken[at] === 0) places.push(at);
      isTaken[at] = 1;
    }
  }
  return places;
}
