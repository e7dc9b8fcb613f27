import { comparableValue } from '../../base/text/normalize';
import { inertCell, readCell, withAnnotationsOf } from '../../markdown/blocks/table-cells';
import type { SignoffRecord } from '../../records/record';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { handoffOf } from '../handoffs/handoff';
import { domainsOf, type Fact } from '../handoffs/waiting';
import type { FactColumn } from './columns';
import { DEFAULT_DOMAIN, type FactRow, type FactTable } from './fact-table';
import { filingOf } from './filing';
import { sourceCell } from './source-cell';
import type { FactSource, SourceReader } from './sources';
import { dateLike, hasChanged, hashesOf, readVerification, verifiedCell } from './verification';
import type { RowChange } from './write-rows';

export interface FoldedRow extends RowChange {
  readonly sources: readonly FactSource[];
  readonly warnings: readonly string[];
}

/** A row that is there, or the table for a new one. */
type Place = { readonly table: FactTable; readonly row?: FactRow };

/** One fact in its row, verified now against its sources as they are now. */
export async function foldRow(
  context: Context,
  sourcesIn: SourceReader,
  { handoff, fact, table, row }: Place & { handoff: SignoffRecord; fact: Fact },
): Promise<FoldedRow> {
  const words = context.t.facts;
  const day = handoff.trail[0]?.at.slice(0, 10) ?? '';
  const [named, present] = [fact.source_path?.trim(), row?.cell('source') ?? ''];
  const source = named ? await sourceCell(context, sourcesIn, { named, day, present }) : present;
  const dated =
    row?.cell('verified') ?? dateLike(table.lines[0]?.cells[table.columns.verified ?? -1]?.text ?? '');
  const stamp = readVerification(source === present ? dated : '', today(context));
  const sources = await sourcesIn(source, stamp.hashes);

  const { to, isForeign } = row ? filingOf(handoff, fact, row) : newFiling(handoff, fact, table);
  const hasOwner = table.columns.owner === undefined || readCell(row?.cell('owner') ?? '') !== '';
  const cell = (column: FactColumn, text: string | undefined) => {
    const old = row?.cell(column) ?? '';
    return text && comparableValue(text) !== comparableValue(readCell(old))
      ? withAnnotationsOf(old, inertCell(text))
      : undefined;
  };
  return {
    table,
    line: row?.line,
    cells: {
      key: row ? undefined : cell('key', fact.key),
      value: cell('value', fact.value),
      domain: cell('domain', to?.join(', ')),
      owner: cell('owner', fact.owner || (hasOwner ? undefined : handoffOf(handoff.payload).tool)),
      source: source === present ? undefined : withAnnotationsOf(present, source),
      verified: verifiedCell(context, dated, hashesOf(sources, stamp.hashes)),
    },
    sources,
    warnings: [
      ...(row && isForeign ? [words.otherDomain(fact.key, row.domains, to)] : []),
      ...sources.flatMap((each) => {
        if (each.state === 'missing') return words.foldsMissing(fact.key, each.path);
        // A source that the handoff names is one that its sender has read, and has often just changed.
        return !named && hasChanged(each, stamp) ? words.foldsChanged(fact.key, each.path) : [];
      }),
    ],
  };
}

function newFiling(handoff: SignoffRecord, fact: Fact, { columns }: FactTable) {
  const domains = domainsOf(handoff, fact);
  const isNeedless = columns.domain === undefined && domains.join() === DEFAULT_DOMAIN;
  return { to: isNeedless ? undefined : domains, isForeign: false };
}
