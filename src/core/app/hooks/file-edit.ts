import { SignoffError } from '../../base/errors';
import { findOccurrences, inSpellingOf, replaceOccurrences } from '../../markdown/edits/find-text';
import { requestedText } from '../../writes/request';
import { applyHunks, type ToolHunk } from './apply-hunks';

/** What an agent's own file tool is about to do to one file. */
export type FileEdit =
  | { readonly kind: 'write'; readonly text: string }
  | { readonly kind: 'replace'; readonly find: string; readonly text: string; readonly all: boolean }
  | { readonly kind: 'hunks'; readonly hunks: readonly ToolHunk[] }
  /** Deleted, or moved away. */
  | { readonly kind: 'remove' }
  /** Only the new text is known, and not how the tool will lay the file out around it. */
  | { readonly kind: 'cell'; readonly text: string };

/** The text that the tool would leave, where null is no file. Throws when an edit does not fit. */
export function editedText(before: string | null, edit: FileEdit, path: string): string | null {
  if (edit.kind === 'write') return edit.text;
  if (edit.kind === 'remove') return null;
  if (before === null) throw new SignoffError('not-found', (t) => t.files.missing(path));
  if (edit.kind === 'hunks') return applyHunks(before, edit.hunks, path);
  if (edit.kind === 'cell') return `${before}\n${edit.text}`;

  // Claude Code matches straight quotes to curly ones, and leaves them curly.
  const { find, text } = inSpellingOf(before, edit);
  const spans = edit.all ? findOccurrences(before, find, Infinity) : [];
  return spans.length > 0
    ? replaceOccurrences(before, spans, text)
    : requestedText(before, { mode: 'edit', find, text }, path);
}

/** All the text that an edit adds to the file, wherever the tool puts it. */
export function newTextOf(edit: FileEdit): string {
  if (edit.kind !== 'hunks') return edit.kind === 'remove' ? '' : edit.text;
  return linesMarked('+', edit.hunks);
}

/** The text that an edit says it replaces. */
export function oldTextOf(edit: FileEdit): string {
  if (edit.kind === 'hunks') return linesMarked('-', edit.hunks);
  return edit.kind === 'replace' ? edit.find : '';
}

function linesMarked(mark: '+' | '-', hunks: readonly ToolHunk[]): string {
  return hunks
    .flatMap(({ lines }) => lines.flatMap((line) => (line[0] === mark ? line.slice(1) : [])))
    .join('\n');
}
