import { lineEndOf, linesOf } from '../../base/text/lines';
import { splice } from '../../base/text/splice';
import { tableLine, type TableLine } from '../../markdown/blocks/table-cells';
import { mayBeRow } from '../../markdown/blocks/tables';
import { columnsOf } from '../../vault/config/ownership';
import { agentsIn } from '../../vault/config/ownership-cells';

export interface AgentTable {
  readonly header: TableLine;
  /** The lines below the header, the dashes first. */
  readonly rows: TableLine[];
  readonly columns: NonNullable<ReturnType<typeof columnsOf>>;
}

/** The tables of agents in the instructions, with the position of each cell. */
export function agentTablesIn(text: string): AgentTable[] {
  const tables: AgentTable[] = [];
  let open: AgentTable | 'other' | undefined;
  for (const line of linesOf(text)) {
    const barred = line.text.startsWith('｜') ? line.text.replaceAll('｜', '|') : line.text;
    const row =
      line.fence === null && barred.includes('|') ? tableLine({ ...line, text: barred }) : undefined;
    if (!row) open = undefined;
    else if (open && open !== 'other') open.rows.push(row);
    else if (!open) {
      const columns = columnsOf(row.cells.map((cell) => cell.text));
      open = columns ? { header: row, rows: [], columns } : 'other';
      if (open !== 'other') tables.push(open);
    }
  }
  return tables;
}

/** Adds an entry to an agent's Writes. An agent that shares its row, or has none, gets a row of its own. */
export function withWrites(
  text: string,
  { header, rows, columns }: AgentTable,
  agent: string,
  entry: string,
): string {
  const own = rows.find(({ cells }) => agentsIn(cells[columns.agent]?.text ?? '').join() === agent)?.cells[
    columns.writes
  ];
  if (own?.text) {
    const end = own.start + text.slice(own.start, own.end).trimEnd().length;
    return splice(text, [{ start: end, end, text: `, \`${entry}\`` }]);
  }
  const cells = header.cells.map((_, at) =>
    at === columns.agent ? agent : at === columns.writes ? `\`${entry}\`` : '',
  );
  const last = rows.filter((row) => mayBeRow(row.text)).at(-1) ?? header;
  const end = last.start + last.text.length;
  return splice(text, [{ start: end, end, text: `${lineEndOf(text)}| ${cells.join(' | ')} |` }]);
}
