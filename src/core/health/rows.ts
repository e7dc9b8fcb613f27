import { dismissalKey } from '../monitoring/dismissals';
import type { HealthFinding } from './finding';

type Shown = Omit<HealthFinding, 'fixes'>;

/** The findings that have one cause. Most rows hold one. */
export type Row<Finding extends Shown = HealthFinding> = readonly [Finding, ...Finding[]];

/** Gathers findings by their cause. A row stands where its first finding stood. */
export function rowsOf<Finding extends Shown>(findings: readonly Finding[]): Row<Finding>[] {
  const rows: Row<Finding>[] = [];
  const byCause = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = finding.cause === undefined ? undefined : rowKey([finding]);
    if (key !== undefined && byCause.get(key)?.push(finding)) continue;
    const row: [Finding] = [finding];
    rows.push(row);
    if (key !== undefined) byCause.set(key, row);
  }
  return rows;
}

/** Identifies a row from one check to the next. */
export function rowKey([first]: Row<Shown>): string {
  const { rule, minor = false, cause } = first;
  return cause === undefined ? dismissalKey(first) : `${rule}\n${minor}\n${cause.toLowerCase()}`;
}

export function pathsIn(row: Row<Shown>): string[] {
  return [...new Set(row.map(({ path }) => path))];
}
