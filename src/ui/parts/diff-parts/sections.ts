import type { PlacedRow } from '../../../core/markdown/diff/diff-rows';
import type { Column, Row, TableRow } from '../../../core/markdown/diff/rows';

/** Rows of one table that follow each other in a section. */
export interface TablePart {
  readonly type: 'table';
  readonly columns: readonly Column[];
  readonly rows: TableRow[];
  readonly continues: boolean;
}

/** A hunk, or what lies between two. */
export interface Section {
  /** It stays the same when rows are expanded, so the element and its focus stay too. */
  readonly key: string;
  readonly hunk: number | undefined;
  readonly blocks: (Exclude<Row, TableRow> | TablePart)[];
}

/** Groups rows into the elements that hold them. */
export function sectionsOf(rows: readonly PlacedRow[]): Section[] {
  const sections: Section[] = [];
  let table: TablePart | undefined;
  for (const { row, hunk } of rows) {
    let section = sections.at(-1);
    if (!section || section.hunk !== hunk) {
      const key = hunk === undefined ? `after ${section?.hunk ?? 'none'}` : String(hunk);
      sections.push((section = { key, hunk, blocks: [] }));
    }
    if (row.type !== 'table') {
      section.blocks.push(row);
      table = undefined;
      continue;
    }
    const above = table && !row.isHeader && haveSameTitles(table.columns, row.columns) ? table : undefined;
    if (above && above === section.blocks.at(-1)) above.rows.push(row);
    else {
      table = { type: 'table', columns: (above ?? row).columns, rows: [row], continues: above !== undefined };
      section.blocks.push(table);
    }
  }
  return sections;
}

function haveSameTitles(one: readonly Column[], other: readonly Column[]): boolean {
  return one.length === other.length && one.every(({ title }, at) => title === other[at]?.title);
}
