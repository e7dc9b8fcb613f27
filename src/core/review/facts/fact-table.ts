import { linesOf, withoutBareReturns } from '../../base/text/lines';
import { withoutOpenComments } from '../../base/text/patterns';
import {
  indentOf,
  readCell,
  tableLine,
  withoutAnnotations,
  type TableLine,
} from '../../markdown/blocks/table-cells';
import { mayBeRow, readTables } from '../../markdown/blocks/tables';
import { readProperties } from '../../markdown/properties/read-properties';
import { columnsOf, type Columns, type FactColumn } from './columns';
import { statementReader } from './statement';

export const DEFAULT_DOMAIN = 'general';

const BLOCK_COMMENT = /^<!--.*?-->|^%%.*?%%/gms;
/** A table may start on a list item's own line. */
const BEFORE_HEADER = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?/;

export interface FactTable {
  readonly header: TableLine;
  readonly rule: TableLine;
  readonly lines: readonly TableLine[];
  readonly columns: Columns;
}

export interface FactRow {
  readonly table: FactTable;
  readonly line: TableLine;
  readonly key: string;
  readonly value: string;
  readonly domains: readonly string[];
  /** A cell's Markdown as written, or an empty string if the table has no such column. */
  readonly cell: (column: FactColumn) => string;
}

/** Finds every fact table in a note. There may be several, since people split a long table by topic. */
export function readFactTables(stored: string): FactTable[] {
  const note = withoutBareReturns(stored);
  const { bodyStart } = readProperties(note);
  const isCommented = commentTest(note);
  const lines = linesOf(note).filter(({ start }) => start >= bodyStart && !isCommented(start));
  const tables: { header: TableLine; rule: TableLine; lines: TableLine[] }[] = [];
  let open: (typeof tables)[number] | undefined;
  lines.forEach((line, at) => {
    const { text, fence } = line;
    const above = lines[at - 1];
    if (fence !== null || !text.includes('|')) open = undefined;
    else if (!open) {
      if (above && readTables(`${above.text}\n${text}`).length > 0)
        tables.push((open = { header: tableLine(above, BEFORE_HEADER), rule: tableLine(line), lines: [] }));
    } else if (withoutAnnotations(text) !== '') {
      const leavesItem = indentOf(line).length < indentOf(open.rule).length && !/^\s*\|/.test(text);
      if (mayBeRow(text) && !leavesItem) open.lines.push(tableLine(line));
      else open = undefined;
    }
  });
  return tables.flatMap((table) => {
    const columns = columnsOf(table.header, table.lines);
    return columns ? { ...table, columns } : [];
  });
}

/** Returns a test of whether an offset is inside a comment. It must be called with offsets in rising order. */
function commentTest(note: string): (at: number) => boolean {
  const comments = withoutOpenComments(note).matchAll(BLOCK_COMMENT);
  let comment = comments.next().value;
  return (at) => {
    while (comment && comment.index + comment[0].length <= at) comment = comments.next().value;
    return comment !== undefined && at > comment.index;
  };
}

export function factsIn(tables: readonly FactTable[]): FactRow[] {
  return tables.flatMap((table) => {
    const cellsOf = (line: TableLine) => (column: FactColumn) =>
      line.cells[table.columns[column] ?? -1]?.text ?? '';
    const pairOf = hasKeys(table)
      ? undefined
      : statementReader(table.lines.map((line) => readCell(cellsOf(line)('value'))));
    return table.lines.flatMap((line) => {
      const cell = cellsOf(line);
      const said = readCell(cell('value'));
      const { key, value } = pairOf?.(said) ?? { key: readCell(cell('key')), value: said };
      // A line with nothing but its first cell is a caption.
      const isFact = key !== '' && line.cells.filter(({ text }) => text !== '').length > 1;
      const named = domainsIn(readCell(cell('domain')));
      const domains = named.length > 0 ? named : [DEFAULT_DOMAIN];
      return isFact ? { table, line, key, value, domains, cell } : [];
    });
  });
}

export function hasKeys({ columns }: FactTable): boolean {
  return columns.key !== undefined;
}

/** Splits a cell into domain names, each of which may be written as a tag or a link. */
export function domainsIn(text: string): string[] {
  return text
    .replace(/\[\[(?:[^[\]|]*[|/])?|\]\]|[`*]/g, '')
    .split(/[,;，；、]|<br\s*\/?>|(?:^|\s)#/i)
    .map((name) => name.trim())
    .filter((name) => !/^[-–—]*$/.test(name));
}
