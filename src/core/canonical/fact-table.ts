import { linesOf } from '../notes/lines';
import { readProperties } from '../notes/properties';
import { readTables } from '../text/tables';
import { readCell, tableLine, type TableLine } from './cells';

export const DEFAULT_DOMAIN = 'general';

export const COLUMN_TITLES = {
  key: 'Key',
  value: 'Fact',
  domain: 'Domain',
  owner: 'Owner',
  source: 'Source',
  verified: 'Last verified',
} as const;
export type Column = keyof typeof COLUMN_TITLES;
export const COLUMNS = Object.keys(COLUMN_TITLES) as Column[];

// Matched against a title in lower case and without accents. The first that fits a title has it.
const FACT = /^(?:current )?(?:facts?\b|(?:当前|當前)?事[实實]|su that|du kien|su kien)/;
const HEADERS: readonly (readonly [Column, RegExp])[] = [
  [
    'verified',
    /verif|checked|confirmed|验证|驗證|核实|核實|核对|核對|确认|確認|xac minh|xac nhan|kiem (?:tra|chung)/,
  ],
  ['source', /^(?:source|来源|來源|出处|出處|nguon)/],
  ['key', /^(?:(?:fact )?(?:key|id)\b|键|鍵|关键字|關鍵字|(?:tu )?khoa)/],
  ['domain', /^(?:domain|area|领域|領域|域$|linh vuc|mien)/],
  ['owner', /^(?:owner|负责|負責|责任|責任|所有者|(?:nguoi )?phu trach|chu so huu)/],
  ['value', FACT],
  ['value', /^(?:current )?(?:value|(?:当前|當前)?值|内容|內容|gia tri|noi dung)/],
];

/** Who verified a fact, or how. A date written there would replace that. */
const NOT_A_DATE =
  / by$|^verification$|^how |method|command|[证證实實认認]人$|方[法式]|^(?:nguoi|cach) (?:xac|kiem)/;
const BLOCK_COMMENT = /^<!--.*?-->|^%%.*?%%/gms;

export interface FactTable {
  readonly header: TableLine;
  readonly rule: TableLine;
  readonly lines: readonly TableLine[];
  readonly columns: Readonly<Partial<Record<Column, number>>>;
}

export interface FactRow {
  readonly table: FactTable;
  readonly line: TableLine;
  readonly key: string;
  readonly value: string;
  readonly domains: readonly string[];
  /** As written. Empty where the table has no such column. */
  readonly cell: (column: Column) => string;
}

/** People split a long index by topic, so there may be several. */
export function readFactTables(note: string): FactTable[] {
  const { bodyStart } = readProperties(note);
  const comments = [...note.matchAll(BLOCK_COMMENT)];
  const isCommented = (at: number) =>
    comments.some(({ index, 0: text }) => at > index && at < index + text.length);
  const lines = linesOf(note).filter(({ start }) => start >= bodyStart && !isCommented(start));
  const tables: FactTable[] = [];
  let rows: TableLine[] | undefined;
  lines.forEach((line, at) => {
    const above = lines[at - 1];
    if (line.fence !== null || !line.text.includes('|') || /^#{1,6} /.test(line.text)) rows = undefined;
    else if (rows) rows.push(tableLine(line));
    else if (above && readTables(`${above.text}\n${line.text}`).length > 0) {
      const header = tableLine(above);
      const columns = columnsOf(header);
      rows = [];
      if (columns) tables.push({ header, rule: tableLine(line), lines: rows, columns });
    }
  });
  return tables;
}

export function factsIn(tables: readonly FactTable[]): FactRow[] {
  return tables.flatMap((table) =>
    table.lines.flatMap((line) => {
      const cell = (column: Column) => line.cells[table.columns[column] ?? -1]?.text ?? '';
      const [key, value] = [readCell(cell('key')), readCell(cell('value'))];
      // A line with nothing but its first cell is a caption.
      const isFact = key !== '' && line.cells.filter(({ text }) => text !== '').length > 1;
      return isFact ? { table, line, key, value, domains: domainsIn(cell('domain')), cell } : [];
    }),
  );
}

/** A plain `Key | Value` table may be about anything, so it takes a third known column, or the word "fact". */
function columnsOf({ cells }: TableLine): FactTable['columns'] | undefined {
  const titles = cells.map(({ text }) =>
    text
      .normalize('NFKD')
      .toLowerCase()
      .replace(/đ/g, 'd')
      .replace(/[\u0300-\u036f*`]/g, '')
      .replace(/_/g, ' '),
  );
  const columns: Partial<Record<Column, number>> = {};
  titles.forEach((written, at) => {
    const title = written.replace(/^[^a-z\u4e00-\u9fff]+/, '');
    const [column] = HEADERS.find(([, pattern]) => pattern.test(title)) ?? [];
    if (!column || NOT_A_DATE.test(title)) return;
    if (columns[column] === undefined || title === COLUMN_TITLES[column].toLowerCase()) columns[column] = at;
  });
  const { key, value, ...others } = columns;
  if (key === undefined || value === undefined) return undefined;
  return Object.keys(others).length > 0 || FACT.test(titles[value] ?? '') ? columns : undefined;
}

/** A domain may be written as a tag or a link. */
function domainsIn(cell: string): string[] {
  const names = readCell(cell)
    .replace(/\[\[(?:[^\]|]*[|/])?|\]\]|[`*]/g, '')
    .split(/[,;，；、]|<br\s*\/?>|(?:^|\s)#/i)
    .map((name) => name.trim())
    .filter((name) => !/^[-–—]*$/.test(name));
  return names.length > 0 ? names : [DEFAULT_DOMAIN];
}
