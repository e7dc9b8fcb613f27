import { isMarkdown } from '../../base/paths';
import { withoutBom } from '../../base/text/decode';
import { lineEndOf, linesOf, type Line } from '../../base/text/lines';
import { opensComment, withoutComments } from '../blocks/comments';
import { readHeading } from '../blocks/headings';
import { sectionLines } from '../blocks/section';
import { tableLine } from '../blocks/table-cells';
import { findUpdatedLine } from '../dates/updated-line';
import { findPropertiesBlock } from '../properties/properties-block';

const ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])(?:\s|$)/;
const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/;
const ROW = /^\s*\|/;
const QUOTE = /^\s*>/;
const BLOCK_ID = /(?:^|\s)\^[\w-]+\s*$/;
/** Directly below a paragraph, these turn it into a heading, or are not drawn as the table that they begin. */
const NEEDS_ROOM = /^(?:(?:=+|-{2,}) *(?:\r?\n|$)|\|.*\n *\|? *:?-)/;

/** Tags, or links under a label. */
const FOOTER =
  /^(?:(?:#[^\s#]+\s*)+|[*_]{0,2}(?:related|see also|back to|tags|相关|相關|返回|liên quan)[*_:： ]+(?:\[|#).*)$/i;
const ITALICS = /^(?:\*[^*]+\*|_[^_](?!.*\s_).*_)$/;
const MOST_FOOTER_LINES = 3;

/** Converts a text's line ends to CRLF if the note uses CRLF. */
export function inLineEndsOf(note: string, text: string): string {
  return lineEndOf(note) === '\r\n' ? text.replace(/\r?\n/g, '\r\n') : text;
}

/** Adds whole lines at the end of a note, or in a heading's section, with any blank line that Markdown needs around them. */
export function appendText(
  note: string | null,
  text: string,
  heading: string | undefined,
  path: string,
): string {
  if (note === null)
    return heading ? appendText(`${headingLine(heading)}\n\n`, text, undefined, path) : ended(text, '\n');
  const lineEnd = lineEndOf(note);
  const at = heading ? placeInSection(note, text, heading, path) : placeInNote(note, text, path);
  const [head, tail] = [note.slice(0, at), note.slice(at)];
  const gap = isNote(path) && wouldFuse(linesOf(head).at(-1), text) ? lineEnd : '';
  const added = gap + inLineEndsOf(note, text);
  // If the note has no final line end, it gets one only if the added text has one.
  if (withoutBom(head) !== '' && !head.endsWith('\n')) return head + lineEnd + added;
  const wouldUnderline = /^ {0,3}-{2,}\s/.test(`${tail}\n`) && !ITEM.test(linesOf(text).at(-1)?.text ?? '');
  return head + ended(added, lineEnd) + (wouldUnderline ? lineEnd : '') + tail;
}

function isNote(path: string): boolean {
  return path === '' || isMarkdown(path);
}

/** A row joins the last section's last table, if it has that width. Other text goes last, but above a footer. */
function placeInNote(note: string, text: string, path: string): number {
  const end = endOfText(note);
  if (!isNote(path)) return end;
  const bodyStart = findPropertiesBlock(note)?.bodyStart ?? 0;
  const lines = withoutComments(
    linesOf(note).filter(({ start }) => start >= bodyStart && start < end),
  ).filter((line) => line.text.trim() !== '');
  const lastHeading = lines
    .map((line) => line.fence === null && readHeading(line.text) !== undefined)
    .lastIndexOf(true);
  return (lastRowFor(lines.slice(lastHeading + 1), text) ?? aboveFooter(lines))?.end ?? end;
}

/** An item or a row joins the section's own last list or table. Other text goes last, but above a rule that closes it. */
function placeInSection(note: string, text: string, heading: string, path: string): number {
  const { lines, ownCount } = sectionLines(note, heading, path);
  const own = lines.slice(0, ownCount);
  const isItem = ({ text: line, fence }: Line) => fence === null && ITEM.test(line) && !RULE.test(line);
  const lastItem = ITEM.test(text) && !/^\s*\n/.test(text) ? own.map(isItem).lastIndexOf(true) : -1;
  if (lastItem >= 0) {
    const beyond = own.findIndex((line, at) => at > lastItem && !continuesItem(line, own[at - 1]));
    return (own[beyond - 1] ?? own.at(-1))?.end ?? 0;
  }
  // Several rules part a section's entries, and then the last one is where the next entry starts.
  const rules = lines.filter(isRule);
  const isClosed = lines.length > 1 && rules.length === 1 && rules[0] === lines.at(-1);
  return (lastRowFor(own, text) ?? aboveFooter(lines) ?? lines.at(isClosed ? -2 : -1))?.end ?? 0;
}

function isRule({ text, fence }: Line): boolean {
  return fence === null && RULE.test(text);
}

function lastRowFor(lines: readonly Line[], text: string): Line | undefined {
  const added = linesOf(text.trimEnd());
  if (NEEDS_ROOM.test(text) || !added.every((line) => ROW.test(line.text))) return undefined;
  const widthOf = (line?: Line) => line && tableLine(line).cells.length;
  const last = lines.filter((line) => line.fence === null && ROW.test(line.text)).at(-1);
  return widthOf(last) === widthOf(added[0]) ? last : undefined;
}

/** The last line above a rule that only a date, tags, related links or a remark in italics follow. */
function aboveFooter(lines: readonly Line[]): Line | undefined {
  const rules = lines.filter(isRule);
  const at = lines.map(isRule).lastIndexOf(true);
  const [above, rule] = [lines[at - 1], lines[at]];
  // Directly below a line, dashes make that a heading.
  if (!above || above.end === rule?.start) return undefined;
  const footer = lines.slice(at + 1).map(({ text }) => text.trim());
  // Where rules part entries, a line in italics is as likely the last entry.
  const fits = (line: string) =>
    findUpdatedLine(line) ?? (FOOTER.test(line) || (rules.length === 1 && ITALICS.test(line)));
  return footer.length > 0 && footer.length <= MOST_FOOTER_LINES && footer.every(fits) ? above : undefined;
}

function continuesItem({ text, start, fence }: Line, above?: Line): boolean {
  if (opensComment(text)) return false;
  if (fence === 'inside' || fence === 'close' || /^\s/.test(text)) return true;
  return start === above?.end && fence === null && !RULE.test(text) && !QUOTE.test(text);
}

/** Whether text that is put directly below a line would become part of that line's block. */
function wouldFuse(above: Line | undefined, text: string): boolean {
  const [first = ''] = text.split(/\r?\n/, 1);
  if (!above || above.fence !== null || above.text.trim() === '' || first.trim() === '') return false;
  if (ROW.test(above.text)) return !ROW.test(first) || NEEDS_ROOM.test(text);
  if (QUOTE.test(above.text)) return !QUOTE.test(first) || /^\s*> *\[!/.test(first);
  if (readHeading(above.text) || RULE.test(above.text)) return false;
  if (ITEM.test(above.text)) return !ITEM.test(first) && !/^\s/.test(first) && !readHeading(first);
  return BLOCK_ID.test(above.text) || NEEDS_ROOM.test(text);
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
