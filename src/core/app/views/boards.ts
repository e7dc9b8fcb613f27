import { addTo } from '../../base/groups';
import type { RecordRow } from './record-view';

export interface BoardColumn {
  /** The first of the column's statuses, or `finished`. */
  readonly name: string;
  readonly rows: readonly RecordRow[];
}

/** The columns that are always shown, each with its statuses. Any other status gets a column while a record has it. */
const COLUMNS = {
  job: [['draft', 'planned'], ['waiting_approval'], ['queued'], ['running'], ['review']],
  handoff: [['submitted', 'reviewed'], ['deferred'], ['accepted']],
};

/** A board's columns, in the order in which work moves. `rows` are newest first, and so is each column. */
export function boardOf(rows: readonly RecordRow[], kind: keyof typeof COLUMNS): BoardColumn[] {
  const columns = new Map<string, RecordRow[]>(COLUMNS[kind].map(([name = '']) => [name, []]));
  const finished = [];
  for (const row of rows) {
    if (row.kind !== kind) continue;
    const name = COLUMNS[kind].find((statuses) => statuses.includes(row.status))?.[0] ?? row.status;
    if (row.isFinished) finished.push(row);
    else addTo(columns, name, row);
  }
  return [...columns.set('finished', finished)].map(([name, inColumn]) => ({ name, rows: inColumn }));
}
