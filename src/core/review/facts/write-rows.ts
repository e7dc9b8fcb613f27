import { lineEndOf } from '../../base/text/lines';
import { splice, type Edit } from '../../base/text/splice';
import { indentOf, setCells, type TableLine } from '../../markdown/blocks/table-cells';
import { COLUMN_TITLES, COLUMNS, type FactColumn } from './columns';
import { hasKeys, type FactTable } from './fact-table';

const TITLES: Partial<Record<FactColumn, string>> = COLUMN_TITLES;

export interface RowChange {
  readonly table: FactTable;
  /** Absent for a new row, which goes to the end of the table. */
  readonly line?: TableLine;
  /** The new cells, as Markdown. Other cells stay as they are. */
  readonly cells: Readonly<Partial<Record<FactColumn, string>>>;
}

/**
 * Writes changed and new rows. A missing column is added to the header only, since Markdown allows short rows. A table
 * without keys is of the person's own design, and gets none.
 */
export function writeRows(note: string, changes: readonly RowChange[]): string {
  const tables = [...new Set(changes.map(({ table }) => table))];
  const inTable = (table: FactTable) => changes.filter((change) => change.table === table);
  return splice(
    note,
    tables.flatMap((table) => tableEdits(note, table, inTable(table))),
  );
}

function tableEdits(note: string, table: FactTable, changes: readonly RowChange[]): Edit[] {
  const { header, rule, lines, columns } = table;
  const lacking = COLUMNS.filter(
    (column) => hasKeys(table) && columns[column] === undefined && changes.some(({ cells }) => cells[column]),
  );
  const placed = (cells: RowChange['cells']) =>
    new Map(
      COLUMNS.flatMap((column) => {
        const at = lacking.includes(column) ? header.cells.length + lacking.indexOf(column) : columns[column];
        const text = cells[column];
        return at === undefined || text === undefined ? [] : [[at, text] as const];
      }),
    );
  const forLacking = (text: (column: FactColumn) => string) =>
    placed(Object.fromEntries(lacking.map((column) => [column, text(column)])));

  const isPadded = rule.cells.some(({ text }) => text.length > 5);
  const newRow = (texts: ReadonlyMap<number, string>) => {
    const cells = Array.from({ length: header.cells.length + lacking.length }, (_, at) => {
      const { start = 0, end = 0 } = (isPadded && rule.cells[at]) || {};
      return ` ${texts.get(at) ?? ''} `.padEnd(end - start);
    });
    return `${lineEndOf(note)}${indentOf(rule)}|${cells.join('|')}|`;
  };
  const last = lines[lines.length - 1] ?? rule;
  const end = last.start + last.text.length;
  const added = changes.flatMap(({ line, cells }) => (line ? [] : newRow(placed(cells))));
  return [
    ...setCells(
      header,
      forLacking((column) => TITLES[column] ?? ''),
    ),
    ...setCells(
      rule,
      forLacking(() => '---'),
    ),
    ...changes.flatMap(({ line, cells }) => (line ? setCells(line, placed(cells)) : [])),
    { start: end, end, text: added.join('') },
  ];
}
