import type * as z from 'zod/mini';
import { listInput, readInput, searchInput } from '../../../src/core/vault/search/inputs';
import { defineCommand, type CommandDefinition } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import type { Reply } from '../program/output';

type Run<Input> = (call: Invocation, input: z.input<Input>) => Promise<Reply | void>;

export interface FindRuns {
  readonly search: Run<typeof searchInput>;
  readonly read: Run<typeof readInput>;
  readonly ls: Run<typeof listInput>;
}

/** What they run is passed in, so that no other command loads search with its tables. */
export function findCommands(runs: FindRuns): CommandDefinition[] {
  return [
    defineCommand({
      usage: 'search [query...]',
      description: 'find notes by words, a "phrase" or a question, or list those with a tag, route or date',
      input: searchInput,
      options: {
        route: '<target> only in this route or folder',
        tag: '<tag> only notes with this tag, or one below it',
        since: '<day> only notes dated this day or later, by their name or properties',
        until: '<day> only notes dated this day or earlier',
        all: 'also archives, and notes marked DO_NOT_AUTO_INGEST',
        limit: '<count> how many (default: 10)',
        offset: '<count> skip this many',
      },
      run: runs.search,
    }),
    defineCommand({
      usage: 'read <name>',
      description: 'print a note, named by a target, a wikilink, a title, an alias or its leading number',
      input: readInput,
      options: {
        heading: '<heading> only this section',
        from: '<line> from this line on',
        to: '<line> up to and including this line',
        maxChars: '<count> at most so many characters (default: all)',
        offset: '<count> skip this many characters',
      },
      run: runs.read,
    }),
    defineCommand({
      usage: 'ls [target]',
      description: 'the folders and files in a route or folder (default: the root)',
      input: listInput,
      options: { limit: '<count> how many (default: 100)', offset: '<count> skip this many' },
      run: runs.ls,
    }),
  ];
}
