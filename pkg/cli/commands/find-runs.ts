import type { ListReply } from '../../../src/core/vault/search/list';
import { findOperations } from '../../../src/core/vault/search/operations';
import type { ReadReply } from '../../../src/core/vault/search/read';
import type { SearchReply } from '../../../src/core/vault/search/search';
import { readCorpus } from '../../node/corpus';
import type { Invocation } from '../program/invocation';
import { counted, printable, table } from '../program/output';
import type { Terminal } from '../terminal';
import type { FindRuns } from './find';

const operationsOf = (call: Invocation) =>
  findOperations({ contents: () => readCorpus(call.vault, call.progress.show).contents() });

export const FIND_RUNS: FindRuns = {
  async search(call, input) {
    const json = await call.perform(operationsOf(call).search, input);
    return { json, lines: () => resultLines(json) };
  },
  async read(call, input) {
    const json = await call.perform(operationsOf(call).read, { maxChars: Number.MAX_SAFE_INTEGER, ...input });
    return call.options.json ? { json, lines: () => [] } : printNote(call.terminal, json);
  },
  async ls(call, input) {
    const json = await call.perform(operationsOf(call).list, input);
    return { json, lines: () => listingLines(json) };
  },
};

function resultLines(reply: SearchReply): string[] {
  const { results, total, next, partial, corrected = {}, heldBack, unreadable } = reply;
  return [
    ...results.flatMap(({ path, day, line, snippet, missing }) => [
      `${day ? `${day} ` : ''}${path}:${line}`,
      `  ${snippet}`,
      ...(missing ? [`  Missing: ${missing.join(', ')}`] : []),
    ]),
    ...Object.entries(corrected).map(
      ([typed, meant]) => `No note holds "${typed}". Searched for "${meant}".`,
    ),
    ...(partial && !reply.corrected ? ['No note holds every word of the query.'] : []),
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
