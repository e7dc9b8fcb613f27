import { diffArrays } from 'diff';
import { memoizeWeakly } from '../../base/lazy';
import { diffWords, isAlike } from './diff-words';
import { cellsOf, isDelimiter, type NoteLines } from './note-lines';
import type { Column, DiffSpan, TableRow } from './rows';

/** Column widths are judged by this many rows. */
const SAMPLED_ROWS = 20;
const MAX_ALIGNED_COLUMNS = 100;
const UNTITLED: Column = { title: '', width: 4 };

export interface TableLine {
  readonly isHeader: boolean;
  readonly columns: readonly Column[];
  readonly cells: readonly string[];
}

const columnsByTable = memoizeWeakly<NoteLines, Map<number, Column[]>>(() => new Map());

/** Reads a header or a row. Gives undefined for any other line, and for the dashes under a header. */
export function tableLineAt(note: NoteLines, at: number): TableLine | undefined {
  const role = note.role(at);
  if (role.type !== 'table' || isTableDelimiter(note, at)) return undefined;
  const known = columnsByTable(note);
  const columns = known.get(role.start) ?? measureColumns(note, role.start, role.hasHeader);
  known.set(role.start, columns);
  return { isHeader: role.hasHeader && at === role.start, columns, cells: cellsOf(note.text(at)) };
}

export function isTableDelimiter(note: NoteLines, at: number): boolean {
  const role = note.role(at);
  return role.type === 'table' && at === role.start + Number(role.hasHeader) && isDelimiter(note.text(at));
}

/** Compares two rows cell by cell. With only one of them, the whole row was removed or added. */
export function tableRow(before: TableLine | undefined, after: TableLine | undefined): TableRow {
  const places = alignColumns(before, after);
  const cells = places.map(([old, fresh]) => cellSpans(before?.cells[old] ?? '', after?.cells[fresh] ?? ''));
  const differs = cells.some((spans) => spans.some(({ kind }) => kind !== 'same'));
  return {
    type: 'table',
    kind: !before ? 'added' : !after ? 'removed' : differs ? 'changed' : 'same',
    isHeader: (after ?? before)?.isHeader ?? false,
    columns: places.map(([old, fresh]) => after?.columns[fresh] ?? before?.columns[old] ?? UNTITLED),
    cells,
  };
}

function cellSpans(before: string, after: string): DiffSpan[] {
  const words = diffWords(before, after);
  if (isAlike(words)) return words;
  return [
    { kind: 'removed', text: before },
    { kind: 'added', text: after },
  ];
}

/** Gives each shown column's position in both rows, or -1. Titles decide once a column has come or gone. */
function alignColumns(before: TableLine | undefined, after: TableLine | undefined): [number, number][] {
  const titles = (line?: TableLine) => line?.columns.map(({ title }) => title) ?? [];
  const [oldTitles, newTitles] = [titles(before), titles(after)];
  const places: [number, number][] = [];
  let [old, fresh] = [0, 0];
  if (before && after && oldTitles.length !== newTitles.length) {
    const parts = diffArrays(oldTitles, newTitles, { maxEditLength: MAX_ALIGNED_COLUMNS }) ?? [];
    for (const { count, added, removed } of parts)
      for (let step = 0; step < count; step++) places.push([added ? -1 : old++, removed ? -1 : fresh++]);
  }
  const width = (line?: TableLine) => Math.max(line?.columns.length ?? 0, line?.cells.length ?? 0);
  while (old < width(before) || fresh < width(after)) places.push([old++, fresh++]);
  return places;
}

/** A width grows with the root of the longest cell, so that long text wraps and short values do not. */
function measureColumns(note: NoteLines, start: number, hasHeader: boolean): Column[] {
  const rows: string[][] = [];
  for (let at = start; at < start + SAMPLED_ROWS && note.role(at) === note.role(start); at++)
    if (!isTableDelimiter(note, at)) rows.push(cellsOf(note.text(at)));
  return (rows[0] ?? []).map((title, column) => ({
    title: hasHeader ? title : '',
    width: Math.sqrt(Math.min(80, Math.max(6, ...rows.map((cells) => cells[column]?.length ?? 0)))),
  }));
}
