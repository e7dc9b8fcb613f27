import { linesOf } from '../notes/lines';

export interface Table {
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** The Markdown tables outside code fences, with each cell's text as written. */
export function readTables(text: string): Table[] {
  const lines = linesOf(text).map((line) => (line.fence === null ? cellsOf(line.text) : null));
  const tables: Table[] = [];
  let rows: string[][] | null = null;
  lines.forEach((cells, number) => {
    const header = lines[number - 1];
    if (!cells) rows = null;
    else if (rows) rows.push(cells);
    else if (header && cells.every((cell) => /^:?-+:?$/.test(cell)))
      tables.push({ header, rows: (rows = []) });
  });
  return tables;
}

function cellsOf(line: string): string[] | null {
  if (!line.includes('|')) return null;
  const cells = line
    .replace(/\\\|/g, '\0')
    .trim()
    .replace(/^\||\|$/g, '');
  return cells.split('|').map((cell) => cell.replaceAll('\0', '\\|').trim());
}
