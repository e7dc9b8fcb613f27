import * as z from 'zod/mini';
import { calendarDay, filledText } from '../../base/validation';
import { defineOperation } from '../operation';
import type { Corpus } from './corpus';
import { findNote } from './find-note';
import { listPlace } from './list';
import { faults } from './messages';
import { checkExclusionsKnown, locatePlace } from './reach';
import { readPart } from './read';
import { scopeOf, type Filter } from './scope';
import { listScope, search } from './search';

const DEFAULTS = { results: 10, entries: 100, characters: 20_000 } as const;
/** A larger `limit` is cut to these, and `next` says how to go on. */
const MOST = { results: 100, entries: 1000 } as const;

const words = filledText.check(z.maxLength(1000));
const count = z.optional(z.int().check(z.positive()));
const offset = z.optional(z.int());

export function findOperations(corpus: Corpus) {
  return {
    search: defineOperation({
      name: 'search',
      access: 'read',
      input: z.object({
        query: z.optional(z.string().check(z.trim(), z.maxLength(1000))),
        route: z.optional(words),
        tag: z.optional(words),
        since: z.optional(calendarDay),
        until: z.optional(calendarDay),
        all: z.optional(z.boolean()),
        limit: count,
        offset,
      }),
      run: async (context, { query = '', limit = DEFAULTS.results, offset, ...filter }) => {
        const page = { limit: Math.min(limit, MOST.results), offset: checkedOffset(offset) };
        checkSearch(query, filter);
        await checkExclusionsKnown(context);
        const scope = await scopeOf(context, await corpus.contents(), filter);
        return query === '' || query === '*' ? listScope(scope, page) : search(scope, query, page);
      },
    }),

    read: defineOperation({
      name: 'read',
      access: 'read',
      input: z.object({
        name: words,
        heading: z.optional(words),
        from: count,
        to: count,
        maxChars: count,
        offset,
      }),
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
      input: z.object({ target: z.optional(z.string().check(z.maxLength(1000))), limit: count, offset }),
      run: async (context, { target = '', limit = DEFAULTS.entries, offset }) => {
        const page = { limit: Math.min(limit, MOST.entries), offset: checkedOffset(offset) };
        await checkExclusionsKnown(context);
        const place = await locatePlace(context, target);
        return listPlace(context, await corpus.contents(), place, page);
      },
    }),
  };
}

function checkSearch(query: string, { route, tag, since, until }: Filter): void {
  if (!(query || route || tag || since || until)) throw faults.nothingAsked();
  if (since && until && since > until) throw faults.emptyPeriod(since, until);
}

/** The catalogue's sentence for a number that is too small would rule out 0 as well. */
function checkedOffset(offset = 0): number {
  if (offset < 0) throw faults.negative('offset');
  return offset;
}
