import { find, type Pattern } from './pattern';
import { MAX_STRENGTH, presenceOf } from './presence';
import type { Term } from './query';
import type { SearchNote } from './search-note';

const IN_TITLE = 3;
const IN_ALIAS = 2;
/** Low enough that no count of hits with other accents beats one with the accents typed. */
const OTHER_ACCENTS = 0.4;

/** `at` is where the term first stands in the note's key, or -1. 0 when it is not in the title either. */
export function scoreOf(note: SearchNote, term: Term, at = find(term.plain, note.key)): number {
  if (term.tag !== null && note.hasTag(term.tag)) return MAX_STRENGTH + inTitle(note, term);
  return (at < 0 ? 0 : inText(note, term, at)) + inTitle(note, term);
}

function inText(note: SearchNote, { plain, accented }: Term, at: number): number {
  const { strength } = presenceOf(plain, note.key, at);
  const inAlias =
    at < note.bodyStart && find(plain, note.titleKey) < 0 ? presenceOf(plain, note.namesKey).strength : 0;
  const typed =
    note.hasAccents || accented !== plain ? asTyped(strength, accented, note.accentedKey) : strength;
  return typed * (1 + (IN_ALIAS * inAlias) / strength);
}

function inTitle(note: SearchNote, { plain, accented }: Term): number {
  const { strength } = presenceOf(plain, note.titleKey);
  if (strength === 0) return 0;
  const share = plain.key.length / note.titleKey.length;
  return IN_TITLE * (1 + share) * asTyped(strength, accented, note.accentedTitleKey);
}

function asTyped(plainStrength: number, accented: Pattern, key: string): number {
  return Math.max(OTHER_ACCENTS * plainStrength, presenceOf(accented, key).strength);
}
