import { withoutBom } from '../../base/text/decode';
import { lineEndOf } from '../../base/text/lines';
import { readHeading } from '../blocks/headings';
import { sectionOf } from '../blocks/section';

/** Converts a text's line ends to CRLF if the note uses CRLF. */
export function inLineEndsOf(note: string, text: string): string {
  return lineEndOf(note) === '\r\n' ? text.replace(/\r?\n/g, '\r\n') : text;
}

/** Adds whole lines at the end of a note, or after the last text of a heading's section. */
export function appendText(
  note: string | null,
  text: string,
  heading: string | undefined,
  path: string,
): string {
  if (note === null)
    return heading ? appendText(`${headingLine(heading)}\n\n`, text, undefined, path) : ended(text, '\n');
  const lineEnd = lineEndOf(note);
  const at = heading ? sectionOf(note, heading, path).end : endOfText(note);
  const head = note.slice(0, at);
  const added = inLineEndsOf(note, text);
  // If the note has no final line end, it gets one only if the added text has one.
  if (withoutBom(head) !== '' && !head.endsWith('\n')) return head + lineEnd + added;
  return head + ended(added, lineEnd) + note.slice(at);
}

/**
 * Gives the offset to append at. Kanban reads its settings only at the very end of a board, so text goes before them.
 */
function endOfText(note: string): number {
  const settings = note.lastIndexOf('\n%% kanban:settings');
  if (settings < 0 || !note.trimEnd().endsWith('%%')) return note.length;
  return note.indexOf('\n', note.slice(0, settings).trimEnd().length) + 1;
}

function ended(text: string, lineEnd: string): string {
  return text.endsWith('\n') ? text : text + lineEnd;
}

export function headingLine(heading: string): string {
  return readHeading(heading)?.title ? heading : `## ${heading}`;
}
