import { compareText, titleOf } from '../../base/paths';
import { escapeRegExp } from '../../base/text/patterns';
import { findPattern, hitsOf, MAX_STRENGTH, type SearchPattern } from './pattern';
import type { SearchTerm } from './query';
import { searchKey } from './search-key';
import type { SearchNote } from './search-note';

interface Match {
  readonly note: SearchNote;
  /** For each term, where it first stands in the note's key, or -1. */
  readonly offsets: readonly number[];
}

/** The notes that hold at least `needed` of the terms, and every quoted one. */
export function matchesIn(
  notes: readonly SearchNote[],
  terms: readonly SearchTerm[],
  needed: number,
): Match[] {
  const matches: Match[] = [];
  const places = terms.map(() => -1);
  for (const note of notes) {
    if (holdsEnough(note, terms, needed, places)) matches.push({ note, offsets: places.slice() });
  }
  return matches;
}

/** Fills `places` on the way. */
function holdsEnough(
  note: SearchNote,
  terms: readonly SearchTerm[],
  needed: number,
  places: number[],
): boolean {
  let spare = terms.length - needed;
  let at = 0;
  for (const { plain, isQuoted, tag, mayBeInPath } of terms) {
    const isHeld =
      (places[at++] = findPattern(plain, note.key)) >= 0 ||
      findPattern(plain, mayBeInPath ? note.pathKey : note.titleKey) >= 0 ||
      (tag !== null && note.hasTag(tag));
    if (!isHeld && (isQuoted || spare-- === 0)) return false;
  }
  return true;
}

const SIDE_BY_SIDE = 1.5;

interface Scored {
  readonly note: SearchNote;
  readonly naming: number;
  readonly score: number;
}

/** The best `count`, best first. Ties go by path, so that pages do not overlap. */
export function rankMatches(
  matches: readonly Match[],
  terms: readonly SearchTerm[],
  whole: SearchTerm,
  count: number,
): SearchNote[] {
  const weights = weightsOf(matches, terms);
  const together = terms.length > 1 ? SIDE_BY_SIDE : 0;
  // Properties are parsed only where the query looks like a whole value.
  const asValue = new RegExp(`[:[,"'-] *${escapeRegExp(whole.plain.key)} *(?:["',\\]#\\r\\n]|$)`);
  const scored = ({ note, offsets: places }: Match): Scored => {
    let score = together === 0 ? 0 : together * scoreOf(note, whole);
    terms.forEach((term, at) => (score += (weights[at] ?? 1) * scoreOf(note, term, places[at])));
    const mayBeNamed =
      note.titleKey === whole.plain.key || ((places[0] ?? 0) < note.bodyStart && asValue.test(note.namesKey));
    return { note, naming: mayBeNamed ? namingOf(note, whole) : 0, score };
  };

  const inName: Match[] = [];
  const inTextOnly: Match[] = [];
  for (const match of matches)
    (match.note.titleKey === whole.plain.key || hasTermInName(match, terms) ? inName : inTextOnly).push(
      match,
    );
  const first = inName.map(scored).sort(bestFirst);
  // A common word is in thousands of notes. They need no score when none of them could reach the page.
  const ceiling = MAX_STRENGTH * weights.reduce((sum, weight) => sum + weight, together);
  const isSettled = first.length >= count && first.slice(0, count).every(({ score }) => score > ceiling);
  const all = isSettled ? first : [...first, ...inTextOnly.map(scored)].sort(bestFirst);
  return all.slice(0, count).map(({ note }) => note);
}

function bestFirst(a: Scored, b: Scored): number {
  return b.naming - a.naming || b.score - a.score || compareText(a.note.path, b.note.path);
}

/** 1 for a term that all the matches hold. One that only some hold tells more about them. */
function weightsOf(matches: readonly Match[], terms: readonly SearchTerm[]): number[] {
  return terms.map((_, at) => {
    const holders = matches.reduce((count, { offsets: places }) => count + (places[at] === -1 ? 0 : 1), 0);
    return Math.log2(1 + (matches.length + 10) / (holders + 10));
  });
}

function hasTermInName({ note, offsets: places }: Match, terms: readonly SearchTerm[]): boolean {
  return terms.some(
    ({ plain }, at) =>
      findPattern(plain, note.titleKey) >= 0 ||
      ((places[at] ?? 0) < note.bodyStart && findPattern(plain, note.namesKey) >= 0),
  );
}

/** How surely the query is a note's name: with the accents typed before without, and a title before an alias. */
function namingOf(note: SearchNote, { plain, accented }: SearchTerm): number {
  const fit = (name: string) =>
    searchKey(name.trim(), 'accented') === accented.key ? 4 : searchKey(name.trim()) === plain.key ? 2 : 0;
  const byTitle = fit(titleOf(note.path));
  return byTitle === 4 ? byTitle : Math.max(byTitle, ...note.names.map((name) => fit(name) - 1));
}

const IN_TITLE = 3;
const IN_ALIAS = 2;
/** Low enough that no count of hits with other accents beats one with the accents typed. */
const OTHER_ACCENTS = 0.4;

/** `at` is where the term first stands in the note's key, or -1. 0 when it is not in the title either. */
function scoreOf(note: SearchNote, term: SearchTerm, at = findPattern(term.plain, note.key)): number {
  if (term.tag !== null && note.hasTag(term.tag)) return MAX_STRENGTH + inTitle(note, term);
  return (at < 0 ? 0 : inText(note, term, at)) + inTitle(note, term);
}

function inText(note: SearchNote, { plain, accented }: SearchTerm, at: number): number {
  const { strength } = hitsOf(plain, note.key, at);
  const inAlias =
    at < note.bodyStart && findPattern(plain, note.titleKey) < 0 ? hitsOf(plain, note.namesKey).strength : 0;
  const typed =
    note.hasAccents || accented !== plain ? asTyped(strength, accented, note.accentedKey) : strength;
  return typed * (1 + (IN_ALIAS * inAlias) / strength);
}

function inTitle(note: SearchNote, { plain, accented }: SearchTerm): number {
  const { strength } = hitsOf(plain, note.titleKey);
  if (strength === 0) return 0;
  const share = plain.key.length / note.titleKey.length;
  return IN_TITLE * (1 + share) * asTyped(strength, accented, note.accentedTitleKey);
}

function asTyped(plainStrength: number, accented: SearchPattern, key: string): number {
  return Math.max(OTHER_ACCENTS * plainStrength, hitsOf(accented, key).strength);
}
