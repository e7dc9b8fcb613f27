import { comparableName } from '../../base/text/normalize';
import type { SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { DEFAULT_DOMAIN } from '../facts/fact-table';
import type { RowFinder } from '../facts/filing';
import { domainsOf, factsOf, hoursWaited, isWaiting } from '../handoffs/waiting';
import type { Limits } from './limits';
import type { Reason } from './reason';

/** The domains that it names, and those of the rows that it would add or change. */
export function domainsAtStake(record: SignoffRecord, rowsFor: RowFinder): string[] {
  const ofFacts = factsOf(record).flatMap((fact) => {
    const rows = rowsFor(record, fact);
    return rows.length > 0 ? rows.flatMap(({ domains }) => domains) : domainsOf(record, fact);
  });
  const named = domainsOf(record).filter(
    (domain) => ofFacts.length === 0 || comparableName(domain) !== DEFAULT_DOMAIN,
  );
  return [...named, ...ofFacts];
}

export function handoffReasons(context: Context, record: SignoffRecord, { maxWaitHours }: Limits): Reason[] {
  const words = context.t.facts.reasons;
  const { id: handoff, title, path, status } = record;
  if (status === 'untriaged')
    return [{ kind: 'handoff-untriaged', status: 'WARN', message: words.untriaged(title), path, handoff }];
  if (!isWaiting(record) || factsOf(record).length === 0) return [];

  const isOverdue = hoursWaited(context, record) > maxWaitHours;
  const message = isOverdue ? words.overdue(title, maxWaitHours) : words.waiting(title);
  return [{ kind: 'handoff-waiting', status: isOverdue ? 'WARN_HIGH' : 'WARN', message, path, handoff }];
}
