import { matchesIn } from './match';
import { nextOffset, type Page } from './page';
import { parseQuery, type Term } from './query';
import { ranked } from './rank';
import type { Scope } from './scope';
import { snippetOf, type Snippet } from './snippet';

export interface SearchResult extends Snippet {
  readonly path: string;
}

export interface SearchReply {
  readonly results: SearchResult[];
  readonly total: number;
  /** The offset to go on from. */
  readonly next: number | null;
  /** No note holds the whole query, so these hold most of it. */
  readonly partial: boolean;
  /** How many more notes `all` would find. */
  readonly heldBack: number;
}

export function search(scope: Scope, typed: string, page: Page): SearchReply {
  const query = parseQuery(typed);
  const find = (terms: readonly Term[], needed: number) => {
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
  const notes = ranked(matches, terms, query.whole, page.offset + page.limit).slice(page.offset);
  return {
    results: notes.map((note) => ({ path: note.path, ...snippetOf(note, terms) })),
    total: matches.length,
    next: nextOffset(page, matches.length),
    partial: loose !== undefined && matches.length > 0,
    heldBack: whole.heldBack || (loose?.heldBack ?? 0),
  };
}
