import { inertLine, readInertLine } from '../../base/text/inert';
import type { Line } from '../../base/text/lines';
import { withoutZeroWidth } from '../../base/text/normalize';
import { withoutOpenComments } from '../../base/text/patterns';
import { splice, type Edit, type Span } from '../../base/text/splice';

/** A table cell. Its span is everything between two pipes, padding included, while `text` is trimmed. */
export interface Cell extends Span {
  readonly text: string;
}

export interface TableLine extends Line {
  readonly cells: readonly Cell[];
}

/** A pipe inside a wikilink ends no cell, even where its writer forgot the backslash. */
const CELL_END = /\\\||\\\[|\[\[[^[\]]*\]\]|(\|)/g;
/**
 * Captures annotations: the comments and footnote marks that a person adds beside a cell's value. Escapes, code and
 * links are matched only to skip them.
 */
const ANNOTATION = /\\.|`[^`]*`|\[\[[^[\]]*\]\]|(<!--.*?-->|%%.*?%%|\[\^[^[\]\s]+\]|\^\[[^[\]]+\])/gs;
const INDENT = /^\s*/;

export function indentOf({ text }: Line): string {
  return INDENT.exec(text)?.[0] ?? '';
}

/** Splits a line into its cells. `lead` matches what stands before the table, such as an indent. */
export function tableLine(line: Line, lead = INDENT): TableLine {
  const { text, start } = line;
  const pipes = [...text.matchAll(CELL_END)].flatMap((match) => (match[1] ? match.index : []));
  const cells = [(lead.exec(text)?.[0].length ?? 0) - 1, ...pipes].map((pipe, at) => {
    const end = pipes[at] ?? text.length;
    return { start: start + pipe + 1, end: start + end, text: text.slice(pipe + 1, end).trim() };
  });
  const isInside = (cell: Cell, at: number) => cell.text !== '' || (at > 0 && at < pipes.length);
  return { ...line, cells: cells.filter(isInside) };
}

/** Gives the edits that set cells by position. A formatter's padding is kept, and missing cells are added. */
export function setCells(line: TableLine, texts: ReadonlyMap<number, string>): Edit[] {
  const { cells, start, text: whole } = line;
  const edits = cells.flatMap((cell, at): Edit[] => {
    const text = texts.get(at);
    if (text === undefined || text === cell.text) return [];
    const room = cell.end - cell.start;
    const gap = whole[cell.start - start - 1] === '|' ? ' ' : '';
    return [{ ...cell, text: `${gap}${text} `.padEnd(room > cell.text.length + 2 ? room : 0) }];
  });
  const filled = [...texts].flatMap(([at, text]) => (text === '' ? [] : at));
  const added = Array.from(
    { length: Math.max(-1, ...filled) + 1 - cells.length },
    (_, at) => ` ${texts.get(cells.length + at) ?? ''} |`,
  ).join('');
  if (added === '') return edits;
  const isClosed = (cells[cells.length - 1]?.end ?? 0) < start + whole.length;
  const end = start + (isClosed ? whole.trimEnd() : whole).length;
  return [...edits, { start: end, end, text: isClosed ? added : ` |${added}` }];
}

function annotationsIn(cell: string): Span[] {
  return [...withoutOpenComments(cell).matchAll(ANNOTATION)].flatMap(({ index, 1: annotation }) =>
    annotation ? { start: index, end: index + annotation.length } : [],
  );
}

export function withoutAnnotations(cell: string): string {
  return splice(
    cell,
    annotationsIn(cell).map((annotation) => ({ ...annotation, text: '' })),
  ).trim();
}

/** Replaces annotations with spaces, so that everything else keeps its offset. */
export function blankAnnotations(cell: string): string {
  return splice(
    cell,
    annotationsIn(cell).map(({ start, end }) => ({ start, end, text: ' '.repeat(end - start) })),
  );
}

/** Appends the comments and footnote marks of a cell's old text to its new text. */
export function withAnnotationsOf(old: string, text: string): string {
  return [text, ...annotationsIn(old).map(({ start, end }) => old.slice(start, end))].join(' ');
}

/** Gives roughly the text that a cell displays, to compare it with what an agent sent. */
export function readCell(cell: string): string {
  return readInertLine(withoutAnnotations(cell).replace(/^(`|\*\*)([^`*]+)\1$/, '$2'));
}

/**
 * Escapes text for a table cell. Hermes drops a whole file that holds a zero-width character, and it looks for `<!` in
 * the raw text, whatever stands before it, so neither is left.
 */
export function inertCell(text: string): string {
  return inertLine(withoutZeroWidth(text)).replaceAll('<!', '<\\!');
}
