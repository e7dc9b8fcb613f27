import { escapeRegExp } from '../../base/text/escape-pattern';
import { compareText, titleOf } from '../../base/vault/paths';
import type { Match } from './match';
import { find } from './pattern';
import { MAX_STRENGTH } from './presence';
import type { Term } from './query';
import { scoreOf } from './score';
import { searchKey } from './search-key';
import type { SearchNote } from './search-note';

const SIDE_BY_SIDE = 1.5;

interface Scored {
  readonly note: SearchNote;
  readonly naming: number;
  readonly score: number;
}

/** The best `count`, best first. Ties go by path, so that pages do not overlap. */
export function ranked(
  matches: readonly Match[],
  terms: readonly Term[],
  whole: Term,
  count: number,
): SearchNote[] {
  const weights = weightsOf(matches, terms);
  const together = terms.length > 1 ? SIDE_BY_SIDE : 0;
  // Properties are parsed only where the query looks like a whole value.
  const asValue = new RegExp(`[:[,"'-] *${escapeRegExp(whole.plain.key)} *(?:["',\\]#\\r\\n]|$)`);
  const scored = ({ note, places }: Match): Scored => {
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
function weightsOf(matches: readonly Match[], terms: readonly Term[]): number[] {
  return terms.map((_, at) => {
    const holders = matches.reduce((count, { places }) => count + (places[at] === -1 ? 0 : 1), 0);
    return Math.log2(1 + (matches.length + 10) / (holders + 10));
  });
}

function hasTermInName({ note, places }: Match, terms: readonly Term[]): boolean {
  return terms.some(
    ({ plain }, at) =>
      find(plain, note.titleKey) >= 0 ||
      ((places[at] ?? 0) < note.bodyStart && find(plain, note.namesKey) >= 0),
  );
}

/** How surely the query is a note's name: with the accents typed before without, and a title before an alias. */
function namingOf(note: SearchNote, { plain, accented }: Term): number {
  const fit = (name: string) =>
    searchKey(name.trim(), 'accented') === accented.key ? 4 : searchKey(name.trim()) === plain.key ? 2 : 0;
  const byTitle = fit(titleOf(note.path));
  return byTitle === 4 ? byTitle : Math.max(byTitle, ...note.names.map((name) => fit(name) - 1));
}
