import { appendText } from '../changes/append-text';
import { today } from '../control/daily-notes';
import { canonicalPath } from '../control/write-rule';
import { SignoffError } from '../errors';
import { handoffOf } from '../handoffs/handoff';
import { domainsOf, factsOf, type Fact } from '../handoffs/waiting';
import type { Context } from '../operation';
import type { SignoffRecord } from '../records/record';
import { foldName, foldValue, inertCell } from './cells';
import {
  COLUMN_TITLES,
  DEFAULT_DOMAIN,
  factsIn,
  readFactTables,
  type FactRow,
  type FactTable,
} from './fact-table';
import { withBlock, withRecentChange } from './recent-changes';
import { sourceCell } from './source-cell';
import { sourceReader, type Source } from './sources';
import { stampCell } from './stamp';
import { writeRows, type RowChange } from './write-rows';

const NEW_NOTE =
  '# Canonical state\n\nThe facts that hold now. Each row names its source, where the detail is.\n';
const TITLES = Object.values(COLUMN_TITLES);
const NEW_TABLE = `| ${TITLES.join(' | ')} |\n|${' --- |'.repeat(TITLES.length)}\n`;

export interface Folded {
  readonly text: string;
  /** For each key of the handoff: what it says, and what the note said before. */
  readonly rows: readonly { readonly key: string; readonly value: string; readonly was: string | null }[];
  readonly sources: readonly Source[];
}

/** The canonical note with a handoff's facts in it, verified now against their sources as they are now. */
export async function foldText(
  context: Context,
  handoff: SignoffRecord,
  current: string | null,
): Promise<Folded> {
  const note = withTable(current ?? NEW_NOTE);
  const tables = readFactTables(note);
  const [first] = tables;
  if (!first) throw new SignoffError('conflict', (t) => t.facts.openFence(canonicalPath(context.control)));

  const present = factsIn(tables);
  const byKey = new Map<string, FactRow[]>();
  for (const row of present) byKey.set(foldName(row.key), [...(byKey.get(foldName(row.key)) ?? []), row]);
  const sourcesIn = sourceReader(context);
  const sources: Source[] = [];

  const change = async (fact: Fact, table: FactTable, row?: FactRow): Promise<RowChange> => {
    const day = handoff.trail[0]?.at.slice(0, 10) ?? '';
    const [named, before] = [fact.source_path?.trim(), row?.cell('source') ?? ''];
    const source = named ? await sourceCell(context, sourcesIn, { named, day, present: before }) : before;
    const found = await sourcesIn(source);
    sources.push(...found);
    const like = (row ?? present.find((each) => each.table === table))?.cell('verified') ?? '';
    const cells = {
      ...plainCells(handoff, fact, table, row),
      source,
      verified: stampCell(context, like, found),
    };
    return { table, line: row?.line, cells };
  };

  const changes: RowChange[] = [];
  const rows = [];
  for (const [key, fact] of new Map(factsOf(handoff).map((each) => [foldName(each.key), each]))) {
    // A sync that merges two versions may leave a key twice.
    const same = byKey.get(key) ?? [];
    for (const row of same) changes.push(await change(fact, row.table, row));
    if (same.length === 0)
      changes.push(await change(fact, tableFor(domainsOf(handoff, fact), present) ?? first));
    rows.push({ key: fact.key, value: fact.value, was: same[0]?.value ?? null });
  }
  return { text: withRecentChange(writeRows(note, changes), handoff, today(context)), rows, sources };
}

function withTable(note: string): string {
  if (readFactTables(note).length > 0) return note;
  try {
    return appendText(note, `\n${NEW_TABLE}\n`, 'Facts', '');
  } catch {
    // It has no such heading, or several.
    return withBlock(note, `## Facts\n\n${NEW_TABLE}`);
  }
}

/** A row keeps its domain and owner unless the fact itself names others. */
function plainCells(
  handoff: SignoffRecord,
  fact: Fact,
  { columns }: FactTable,
  row?: FactRow,
): RowChange['cells'] {
  const domains = domainsOf(handoff, fact).join(', ');
  const isNeedless = columns.domain === undefined && (domains === DEFAULT_DOMAIN || row !== undefined);
  const sender = columns.owner === undefined ? undefined : handoffOf(handoff.payload).tool;
  const cell = (text: string | undefined) => (text ? inertCell(text) : undefined);
  return {
    key: row ? undefined : cell(fact.key),
    value: row && foldValue(row.value) === foldValue(fact.value) ? undefined : cell(fact.value),
    domain: cell(fact.domain || (row?.cell('domain') || isNeedless ? undefined : domains)),
    owner: cell(fact.owner || (row?.cell('owner') ? undefined : sender)),
  };
}

function tableFor(domains: readonly string[], rows: readonly FactRow[]): FactTable | undefined {
  const wanted = domains.map(foldName);
  return rows.find((row) => row.domains.some((domain) => wanted.includes(foldName(domain))))?.table;
}
