import { compareText } from '../../base/paths';
import { nextOffset, type Paging } from './paging';
import { parseQuery, type SearchTerm } from './query';
import { matchesIn, rankMatches } from './rank';
import type { SearchScope } from './scope';
import type { SearchNote } from './search-note';
import { snippetOf, type Snippet } from './snippet';

export interface SearchResult extends Snippet {
  readonly path: string;
  /** The note's day, given only when the search has `since` or `until`. */
  readonly day?: string;
}

export interface SearchReply {
  readonly results: SearchResult[];
  readonly total: number;
  /** The offset to go on from. */
  readonly next: number | null;
  /** Whether no note holds the whole query, so that the results hold only most of it. */
  readonly partial: boolean;
  /** How many more notes `all` would find. */
  readonly heldBack: number;
  /** How many notes could not be read whole, and so were searched in part or not at all. */
  readonly unreadable: number;
}

export function search(scope: SearchScope, typed: string, page: Paging): SearchReply {
  const query = parseQuery(typed);
  const find = (terms: readonly SearchTerm[], needed: number) => {
    // A query of nothing but accents or invisible characters has no terms.
    const found =
      terms.length === 0
        ? []
        : matchesIn(scope.notes, terms, needed).filter(({ note }) => scope.passes(note));
    const matches = found.filter(({ note }) => !scope.isHeldBack(note));
    return { terms, matches, heldBack: found.length - matches.length };
  };

  const whole = find(query.terms, query.terms.length);
  const most = Math.floor(query.looseTerms.length / 2) + 1;
  const isLooser = most < query.looseTerms.length || query.looseTerms.length > query.terms.length;
  const loose = whole.matches.length === 0 && isLooser ? find(query.looseTerms, most) : undefined;
  const { terms, matches } = loose ?? whole;
  const notes = rankMatches(matches, terms, query.whole, page.offset + page.limit).slice(page.offset);
  return {
    results: notes.map((note) => resultOf(scope, note, terms)),
    total: matches.length,
    next: nextOffset(page, matches.length),
    partial: loose !== undefined && matches.length > 0,
    heldBack: whole.heldBack || (loose?.heldBack ?? 0),
    unreadable: scope.unreadable,
  };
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
