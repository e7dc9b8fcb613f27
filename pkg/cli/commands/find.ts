import type { ListReply } from '../../../src/core/vault/search/list';
import { findOperations } from '../../../src/core/vault/search/operations';
import type { ReadReply } from '../../../src/core/vault/search/read';
import type { SearchReply } from '../../../src/core/vault/search/search';
import { readCorpus } from '../../node/corpus';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { counted, printable, table } from '../program/output';
import type { Terminal } from '../terminal';

const operationsOf = (call: Invocation) =>
  findOperations({ contents: () => readCorpus(call.vault, call.progress.show).contents() });

export const searchCommand = defineCommand({
  usage: 'search [query...]',
  description: 'find notes by their text, title or alias, or list those with a tag, route or date',
  input: (call: Invocation) => operationsOf(call).search.input,
  options: {
    route: '<target> only in this route or folder',
    tag: '<tag> only notes with this tag, or one below it',
    since: '<day> only notes dated this day or later, by their name or properties',
    until: '<day> only notes dated this day or earlier',
    all: 'also archives, and notes marked DO_NOT_AUTO_INGEST',
    limit: '<count> how many (default: 10)',
    offset: '<count> skip this many',
  },
  async run(call, input) {
    const json = await call.perform(operationsOf(call).search, input);
    return { json, lines: () => resultLines(json) };
  },
});

export const readCommand = defineCommand({
  usage: 'read <name>',
  description: 'print a note, named by a target, a wikilink, a title, an alias or its leading number',
  input: (call: Invocation) => operationsOf(call).read.input,
  options: {
    heading: '<heading> only this section',
    from: '<line> from this line on',
    to: '<line> up to and including this line',
    maxChars: '<count> at most so many characters (default: all)',
    offset: '<count> skip this many characters',
  },
  async run(call, input) {
    const json = await call.perform(operationsOf(call).read, { maxChars: Number.MAX_SAFE_INTEGER, ...input });
    return call.options.json ? { json, lines: () => [] } : printNote(call.terminal, json);
  },
});

export const lsCommand = defineCommand({
  usage: 'ls [target]',
  description: 'the folders and files in a route or folder (default: the root)',
  input: (call: Invocation) => operationsOf(call).list.input,
  options: { limit: '<count> how many (default: 100)', offset: '<count> skip this many' },
  async run(call, input) {
    const json = await call.perform(operationsOf(call).list, input);
    return { json, lines: () => listingLines(json) };
  },
});

function resultLines({ results, total, next, partial, heldBack, unreadable }: SearchReply): string[] {
  return [
    ...(partial ? ['No note holds all of the query. These hold most of it.'] : []),
    ...results.flatMap(({ path, day, line, snippet }) => [
      `${day ? `${day} ` : ''}${path}:${line}`,
      `  ${snippet}`,
    ]),
    ...(results.length === 0 ? [total === 0 ? 'No notes found.' : `There are only ${total}.`] : []),
    ...moreLines(total, next),
    ...(heldBack > 0
      ? [`--all finds ${counted(heldBack, 'more note')}, archived or marked DO_NOT_AUTO_INGEST.`]
      : []),
    ...(unreadable > 0
      ? [
          `Not searched in full: ${counted(unreadable, 'note')} or folder${unreadable === 1 ? '' : 's'}, too large or unreadable.`,
        ]
      : []),
  ];
}

function listingLines({ folders, files, total, next }: ListReply): string[] {
  if (folders.length + files.length === 0)
    return [total === 0 ? 'Nothing here.' : `There are only ${total}.`];
  const rows = folders.map((folder) => [`${folder.path}/`, counted(folder.files, 'file')]);
  return [...table(rows), ...files, ...moreLines(total, next)];
}

function moreLines(total: number, next: number | null): string[] {
  return next === null ? [] : [`${total - next} more: go on with --offset ${next}.`];
}

/**
 * A pipe gets the exact text. For a terminal, control characters are removed, since an agent could have written them.
 */
function printNote(
  { stdout, stderr }: Terminal,
  { path, hash, text, from, to, lines, next }: ReadReply,
): undefined {
  stdout.write(
    stdout.isTTY
      ? printable(
          text
            .replace(/\r?\n$/, '')
            .replaceAll('\t', '    ')
            .split('\n'),
        )
      : text,
  );
  const more = next === null ? '' : ` Go on with --offset ${next}.`;
  stderr.write(printable([`${path}, lines ${from} to ${to} of ${lines}, hash ${hash}.${more}`]));
}
