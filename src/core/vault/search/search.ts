import { compareText } from '../../base/paths';
import { nextOffset, type Paging } from './paging';
import { parseQuery, termOf, type SearchTerm } from './query';
import { rankMatches } from './rank';
import type { SearchScope } from './scope';
import type { SearchNote } from './search-note';
import { snippetOf, type Snippet } from './snippet';
import { holdersOfAll, holdersOfAny, isHeld, isIn, tallyOf, type Tally } from './tally';
import { wordMeant } from './typos';

export interface SearchResult extends Snippet {
  readonly path: string;
  /** The note's day, given only when the search has `since` or `until`. */
  readonly day?: string;
  /** The query's words that the note lacks, if any. Fillers are not listed. */
  readonly missing?: readonly string[];
}

export interface SearchReply {
  readonly results: SearchResult[];
  readonly total: number;
  /** The offset to go on from. */
  readonly next: number | null;
  /** Whether no note holds the whole query, so that the results hold only some of it. */
  readonly partial: boolean;
  /** For each word that was taken for a typo, if any, the word that was searched for instead. */
  readonly corrected?: Readonly<Record<string, string>>;
  /** How many more notes `all` would find. */
  readonly heldBack: number;
  /** How many notes could not be read whole, and so were searched in part or not at all. */
  readonly unreadable: number;
}

export function search(scope: SearchScope, typed: string, page: Paging): SearchReply {
  const { notes, passes, isHeldBack } = scope;
  const noteAt = (at: number) => notes[at] as SearchNote;
  const isShown = (note: SearchNote) => passes(note) && !isHeldBack(note);
  const query = parseQuery(typed);
  const tallies = query.terms.map((term) => tallyOrCorrect(term, notes, isShown));
  const corrected = query.terms.flatMap((term, at) => {
    const meant = tallies[at]?.term ?? term;
    return meant === term ? [] : [[term.typed, meant.typed] as const];
  });
  const phrases = tallies.filter(({ term }) => term.isQuoted);
  const holders = phrases.length > 0 ? holdersOfAll(phrases) : holdersOfAny(tallies);
  const found = holders.filter((at) => passes(noteAt(at)));
  const matches = found.filter((at) => !isHeldBack(noteAt(at)));
  const ranked = rankMatches(notes, matches, tallies, query.whole, page.offset + page.limit);

  const isWhole = (note: SearchNote) => isShown(note) && query.rest.every((term) => isIn(note, term));
  const hasWhole = corrected.length === 0 && holdersOfAll(tallies).some((at) => isWhole(noteAt(at)));
  const resultAt = (at: number) => {
    const held = tallies.filter((tally) => isHeld(tally, at)).map(({ term }) => term);
    const missing = tallies.filter((tally) => !isHeld(tally, at)).map(({ term }) => term.typed);
    return { ...resultOf(scope, noteAt(at), held), ...(missing.length > 0 && { missing }) };
  };
  return {
    results: ranked.slice(page.offset).map(resultAt),
    total: matches.length,
    next: nextOffset(page, matches.length),
    partial: matches.length > 0 && !hasWhole,
    ...(corrected.length > 0 && { corrected: Object.fromEntries(corrected) }),
    heldBack: found.length - matches.length,
    unreadable: scope.unreadable,
  };
}

/** A word that no note holds is taken for a typo, if one that is nearly the same can be found. */
function tallyOrCorrect(
  term: SearchTerm,
  notes: readonly SearchNote[],
  isShown: (note: SearchNote) => boolean,
): Tally {
  const tally = tallyOf(term, notes);
  if (tally.holders.length > 0 || term.isQuoted) return tally;
  const meant = wordMeant(term.plain.key, notes, isShown);
  return meant === undefined ? tally : tallyOf(termOf(meant, false, term.mayBeInPath), notes);
}

/** Lists every note that passes the filters. They are ordered by day if there is a period, and then by path. */
export function listScope(scope: SearchScope, page: Paging): SearchReply {
  const found = scope.notes.filter(scope.passes);
  const listed = found
    .filter((note) => !scope.isHeldBack(note))
    .map((note) => ({ note, day: scope.dayOf?.(note) ?? '' }))
    .sort((a, b) => compareText(a.day, b.day) || compareText(a.note.path, b.note.path));
  return {
    results: listed.slice(page.offset, page.offset + page.limit).map(({ note }) => resultOf(scope, note, [])),
    total: listed.length,
    next: nextOffset(page, listed.length),
    partial: false,
    heldBack: found.length - listed.length,
    unreadable: scope.unreadable,
  };
}

function resultOf({ dayOf }: SearchScope, note: SearchNote, terms: readonly SearchTerm[]): SearchResult {
  return { path: note.path, ...(dayOf && { day: dayOf(note) }), ...snippetOf(note, terms) };
}
