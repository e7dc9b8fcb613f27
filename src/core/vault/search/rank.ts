import { compareText, titleOf } from '../../base/paths';
import { escapeRegExp } from '../../base/text/patterns';
import { findPattern, hitsOf, MAX_STRENGTH, type SearchPattern } from './pattern';
import type { SearchTerm } from './query';
import { searchKey } from './search-key';
import type { SearchNote } from './search-note';

interface Match {
  readonly note: SearchNote;
  /** For each term, the offset of its first hit in the note's key, or -1. */
  readonly offsets: readonly number[];
}

/** Finds the notes that hold at least `needed` of the terms, and every quoted one. */
export function matchesIn(
  notes: readonly SearchNote[],
  terms: readonly SearchTerm[],
  needed: number,
): Match[] {
  const matches: Match[] = [];
  const offsets = terms.map(() => -1);
  for (const note of notes) {
    if (holdsEnough(note, terms, needed, offsets)) matches.push({ note, offsets: offsets.slice() });
  }
  return matches;
}

/** Whether a note holds enough of the terms. It also writes each term's offset into `offsets`. */
function holdsEnough(
  note: SearchNote,
  terms: readonly SearchTerm[],
  needed: number,
  offsets: number[],
): boolean {
  let spare = terms.length - needed;
  let at = 0;
  for (const { plain, isQuoted, tag, mayBeInPath } of terms) {
    const isHeld =
      (offsets[at++] = findPattern(plain, note.key)) >= 0 ||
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

/** Gives the best `count` notes, best first. Ties are ordered by path, so that pages do not overlap. */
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
  const scored = ({ note, offsets }: Match): Scored => {
    let score = together === 0 ? 0 : together * scoreOf(note, whole);
    terms.forEach((term, at) => (score += (weights[at] ?? 1) * scoreOf(note, term, offsets[at])));
    const mayBeNamed =
      note.titleKey === whole.plain.key ||
      ((offsets[0] ?? 0) < note.bodyStart && asValue.test(note.namesKey));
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

/** Weighs the terms. One that every match holds weighs 1, and a rarer one more, since it tells the matches apart. */
function weightsOf(matches: readonly Match[], terms: readonly SearchTerm[]): number[] {
  return terms.map((_, at) => {
    const holders = matches.reduce((count, { offsets }) => count + (offsets[at] === -1 ? 0 : 1), 0);
    return Math.log2(1 + (matches.length + 10) / (holders + 10));
  });
}

function hasTermInName({ note, offsets }: Match, terms: readonly SearchTerm[]): boolean {
  return terms.some(
    ({ plain }, at) =>
      findPattern(plain, note.titleKey) >= 0 ||
      ((offsets[at] ?? 0) < note.bodyStart && findPattern(plain, note.namesKey) >= 0),
  );
}

/**
 * Rates how surely the query is a note's name. A match of the accents as typed counts most, and a title beats an alias.
 */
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

/**
 * Scores one term in a note, and gives 0 if neither text nor title has it. `at` is its first offset in the note's key,
 * or -1.
 */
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
