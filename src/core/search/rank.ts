import { compareText, titleOf } from '../vault/paths';
import { keyOf } from './fold';
import { escaped, type Query, type Term } from './query';
import type { SearchNote } from './search-note';
import { presenceOf } from './strength';

const IN_TITLE = 3;
const IN_ALIAS = 2;
/** Low enough that no count of hits with other accents beats one with the accents typed. */
const OTHER_ACCENTS = 0.4;
const SIDE_BY_SIDE = 1.5;

export interface Match {
  readonly note: SearchNote;
  /** For each term; 0 for one that the note lacks. */
  readonly scores: readonly number[];
}

/** The notes that hold at least `needed` of the terms, and every quoted one. */
export function matchesIn(notes: readonly SearchNote[], terms: readonly Term[], needed: number): Match[] {
  const matches: Match[] = [];
  for (const note of notes) {
    let spare = terms.length - needed;
    const holdsEnough = terms.every(
      ({ plain, isQuoted }) =>
        plain.find(note.key, 0) >= 0 || plain.find(note.titleKey, 0) >= 0 || (!isQuoted && spare-- > 0),
    );
    if (holdsEnough) matches.push({ note, scores: terms.map((term) => scoreOf(note, term)) });
  }
  return matches;
}

/** Best first. Ties go by path, so that pages do not overlap. */
export function ranked(matches: readonly Match[], { whole }: Query): SearchNote[] {
  // A term that only some of the matches hold tells more about them.
  const weights = (matches[0]?.scores ?? []).map((_, at) => {
    const holders = matches.reduce((count, { scores }) => count + (scores[at] ? 1 : 0), 0);
    return 1 + Math.log(matches.length / Math.max(1, holders));
  });
  const namingOf = namingBy(whole);
  return matches
    .map(({ note, scores }) => {
      const sum = scores.reduce((total, score, at) => total + score * (weights[at] ?? 1), 0);
      const together = scores.length > 1 ? SIDE_BY_SIDE * scoreOf(note, whole) : 0;
      return { note, naming: namingOf(note), score: sum + together };
    })
    .sort((a, b) => b.naming - a.naming || b.score - a.score || compareText(a.note.path, b.note.path))
    .map(({ note }) => note);
}

function scoreOf(note: SearchNote, term: Term): number {
  const { plain, accented } = term;
  const inText = presenceOf(plain, note.key).strength;
  const inTitle = presenceOf(plain, note.titleKey).strength;
  const inAlias = inText > 0 && inTitle === 0 ? presenceOf(plain, note.namesKey).strength : 0;
  const asTyped = (strength: number, key: string) =>
    Math.max(OTHER_ACCENTS * strength, presenceOf(accented, key).strength);

  const text =
    inText > 0 && (note.hasAccents || accented !== plain) ? asTyped(inText, note.accentedKey) : inText;
  if (inTitle === 0) return inText === 0 ? 0 : text + IN_ALIAS * inAlias * (text / inText);
  const share = plain.key.length / note.titleKey.length;
  return text + IN_TITLE * (1 + share) * asTyped(inTitle, note.accentedTitleKey);
}

/** How surely the query is a note's name: with the accents typed before without, and a title before an alias. */
function namingBy({ plain, accented }: Term): (note: SearchNote) => number {
  // Properties are parsed only where the query looks like a whole value.
  const asValue = new RegExp(`[:[,"'-] *${escaped(plain.key)} *(?:["',\\]#\\r\\n]|$)`);
  const fit = (name: string) =>
    keyOf(name.trim(), 'accented') === accented.key ? 4 : keyOf(name.trim()) === plain.key ? 2 : 0;
  return (note) => {
    const byTitle = note.titleKey === plain.key ? fit(titleOf(note.path)) : 0;
    const byAlias = asValue.test(note.namesKey) ? Math.max(0, ...note.names.map(fit)) - 1 : 0;
    return Math.max(byTitle, byAlias);
  };
}
