import { inLineEndsOf } from '../changes/append-text';
import { requestedText } from '../changes/request';
import { SignoffError } from '../errors';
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

  const { find, text, all } = edit;
  const parts = all ? before.split(inLineEndsOf(before, find)) : [];
  return parts.length > 1
    ? parts.join(inLineEndsOf(before, text))
    : requestedText(before, { mode: 'edit', find, text }, path);
}
