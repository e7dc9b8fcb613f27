import { addTo } from '../../base/groups';
import { comparableName, comparableValue } from '../../base/text/normalize';
import { readCell } from '../../markdown/blocks/table-cells';
import type { RecordState } from '../../records/record';
import { domainsOf, type Fact } from '../handoffs/waiting';
import { DEFAULT_DOMAIN, domainsIn, hasKeys, type FactRow } from './fact-table';
import { endsInValueOf, isStatementOf } from './statement';

/** The rows that a handoff's fact would change. */
export type RowFinder = (handoff: RecordState, fact: Fact) => FactRow[];

export function shareDomain(some: readonly string[], others: readonly string[]): boolean {
  return some.some((domain) => others.map(comparableName).includes(comparableName(domain)));
}

/**
 * Finds a fact's rows by key, preferring those of its own domain. A key can occur twice, after a sync's merge or
 * because two domains use it.
 */
export function rowFinder(rows: readonly FactRow[]): RowFinder {
  const byKey = new Map<string, FactRow[]>();
  for (const row of rows) addTo(byKey, comparableName(row.key), row);
  const keyless = rows.filter(({ table }) => !hasKeys(table));
  return (handoff, fact) => {
    const same = byKey.get(comparableName(fact.key)) ?? statementsOf(keyless, fact);
    const own = same.filter(({ domains }) => shareDomain(domains, domainsOf(handoff, fact)));
    return own.length > 0 ? own : same;
  };
}

/** The rows without a key that state a fact. A row that merely begins with the key counts only if it is the one. */
function statementsOf(rows: readonly FactRow[], fact: Fact): FactRow[] {
  const whole = rows.filter(({ cell }) => isStatementOf(readCell(cell('value')), fact));
  const begun = rows.filter(({ cell }) => endsInValueOf(readCell(cell('value')), fact.key));
  return whole.length > 0 || begun.length > 1 ? whole : begun;
}

export interface DomainMove {
  /** The row's domains after the fold. Absent if they do not change. */
  readonly to?: readonly string[];
  /** Whether the fact changes a row that the person filed under another domain. */
  readonly isForeign: boolean;
}

/**
 * Decides a row's domains after a fold. A row with a new value moves to the domain that reported it, but not to the
 * default, `general`, which only means that no domain was named.
 */
export function domainMoveOf(handoff: RecordState, fact: Fact, row: FactRow): DomainMove {
  const domains = domainsOf(handoff, fact);
  const isNamed = domainsIn(fact.domain ?? '').length > 0;
  if (shareDomain(row.domains, domains)) {
    const added = isNamed ? domains.filter((domain) => !shareDomain([domain], row.domains)) : [];
    return { to: added.length > 0 ? [...row.domains, ...added] : undefined, isForeign: false };
  }
  if (domainsIn(readCell(row.cell('domain'))).length === 0)
    return { to: isNamed || row.table.columns.domain !== undefined ? domains : undefined, isForeign: false };

  const isForeign = isNamed || comparableValue(row.value) !== comparableValue(fact.value);
  const hasOwn = isNamed || domains.some((domain) => comparableName(domain) !== DEFAULT_DOMAIN);
  return { to: isForeign && hasOwn ? domains : undefined, isForeign };
}
