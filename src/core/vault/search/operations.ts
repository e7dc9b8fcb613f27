import { defineOperation } from '../operation';
import { checkExclusionsKnown, locateFolderOrNote } from './access';
import type { Corpus } from './corpus';
import { findNote } from './find-note';
import { listInput, readInput, searchInput } from './inputs';
import { listFolder } from './list';
import { readPart } from './read';
import { searchScopeOf, type SearchFilter } from './scope';
import { listScope, search } from './search';
import { searchErrors } from './search-errors';

const DEFAULTS = { results: 10, entries: 100, characters: 20_000 } as const;
/** A larger `limit` is cut to these, and `next` says how to go on. */
const MOST = { results: 100, entries: 1000 } as const;

export function findOperations(corpus: Corpus) {
  return {
    search: defineOperation({
      name: 'search',
      access: 'read',
      isVerbatim: true,
      input: searchInput,
      run: async (context, { query = '', limit = DEFAULTS.results, offset, ...filter }) => {
        const page = { limit: Math.min(limit, MOST.results), offset: checkedOffset(offset) };
        checkSearch(query, filter);
        checkExclusionsKnown(context);
        const scope = await searchScopeOf(context, await corpus.contents(), filter);
        return query === '' || query === '*' ? listScope(scope, page) : search(scope, query, page);
      },
    }),

    read: defineOperation({
      name: 'read',
      access: 'read',
      isVerbatim: true,
      input: readInput,
      run: async (context, { name, heading, maxChars = DEFAULTS.characters, offset, ...lines }) => {
        const found = await findNote(context, corpus, name);
        const selection = {
          ...lines,
          heading: heading ?? found.heading,
          maxChars,
          offset: checkedOffset(offset),
        };
        return readPart(context, found.path, selection);
      },
    }),

    list: defineOperation({
      name: 'list',
      access: 'read',
      input: listInput,
      run: async (context, { target = '', limit = DEFAULTS.entries, offset }) => {
        const page = { limit: Math.min(limit, MOST.entries), offset: checkedOffset(offset) };
        checkExclusionsKnown(context);
        const located = await locateFolderOrNote(context, target);
        return listFolder(context, await corpus.contents(), located, page);
      },
    }),
  };
}

function checkSearch(query: string, { route, tag, since, until }: SearchFilter): void {
  if (!(query || route || tag || since || until)) throw searchErrors.nothingAsked();
  if (since && until && since > until) throw searchErrors.emptyPeriod(since, until);
}

/** The schema does not check this, because its message for a number that is too small would rule out 0 as well. */
function checkedOffset(offset = 0): number {
  if (offset < 0) throw searchErrors.negative('offset');
  return offset;
}
