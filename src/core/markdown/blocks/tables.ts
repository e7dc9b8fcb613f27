import { linesOf } from '../../base/text/lines';

export interface Table {
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** Matches the start of a quote, a heading, a list item, a footnote or a comment. */
const OTHER_BLOCK = /^\s*(?:>|(?:#{1,6}|[-*+]|\d+[.)])\s+[^\s|]|\[\^[^\]]+\]:|%%|<!--)/;
const COMMENT = /^\s*(?:%%|<!--)/;

/** Whether a line directly below a table's row continues the table. The pipe before a link's label does not count. */
export function mayBeRow(line: string): boolean {
  const opener = COMMENT.exec(line)?.[0];
  const followsComment =
    opener && /%%|-->/.test(line.slice(opener.length, Math.max(0, line.lastIndexOf('|'))));
  return (
    (Boolean(followsComment) || !OTHER_BLOCK.test(line)) &&
    line.replace(/\\\||\[\[[^[\]]*\]\]/g, '').includes('|')
  );
}

/** Reads the Markdown tables outside code fences, with each cell's text as written. */
export function readTables(text: string): Table[] {
  const written = linesOf(text);
  const lines = written.map((line) => (line.fence === null ? cellsOf(line.text) : null));
  const tables: Table[] = [];
  let rows: string[][] | null = null;
  lines.forEach((cells, number) => {
    const header = lines[number - 1];
    if (!cells || (rows && endsTable(written[number]?.text ?? ''))) rows = null;
    else if (rows) rows.push(cells);
    else if (header && cells.every((cell) => /^:?-+:?$/.test(cell)))
      tables.push({ header, rows: (rows = []) });
  });
  return tables;
}

/** A row that is commented out does not end the table. */
function endsTable(line: string): boolean {
  return !mayBeRow(line) && !COMMENT.test(line);
}

function cellsOf(line: string): string[] | null {
  if (!line.includes('|')) return null;
  const cells = line
    .replace(/\\\|/g, '\0')
    .trim()
    .replace(/^\||\|$/g, '');
  return cells.split('|').map((cell) => cell.replaceAll('\0', '\\|').trim());
}
