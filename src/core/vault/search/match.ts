import { find } from './pattern';
import type { Term } from './query';
import type { SearchNote } from './search-note';

export interface Match {
  readonly note: SearchNote;
  /** For each term, where it first stands in the note's key, or -1. */
  readonly places: readonly number[];
}

/** The notes that hold at least `needed` of the terms, and every quoted one. */
export function matchesIn(notes: readonly SearchNote[], terms: readonly Term[], needed: number): Match[] {
  const matches: Match[] = [];
  const places = terms.map(() => -1);
  for (const note of notes) {
    if (holdsEnough(note, terms, needed, places)) matches.push({ note, places: places.slice() });
  }
  return matches;
}

/** Fills `places` on the way. */
function holdsEnough(note: SearchNote, terms: readonly Term[], needed: number, places: number[]): boolean {
  let spare = terms.length - needed;
  let at = 0;
  for (const { plain, isQuoted, tag, mayBeInPath } of terms) {
    const isHeld =
      (places[at++] = find(plain, note.key)) >= 0 ||
      find(plain, mayBeInPath ? note.pathKey : note.titleKey) >= 0 ||
      (tag !== null && note.hasTag(tag));
    if (!isHeld && (isQuoted || spare-- === 0)) return false;
  }
  return true;
}
