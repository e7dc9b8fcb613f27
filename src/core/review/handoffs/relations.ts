import { comparableName, comparableValue } from '../../base/text/normalize';
import { loadRecords } from '../../records/load-records';
import { ofKind, type SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { changeOf } from '../proposals/change';
import { factsOf, isWaiting } from './waiting';

/** A key to which another open handoff gives a different value. */
export interface FactConflict {
  readonly key: string;
  readonly value: string;
  readonly other: {
    readonly id: string;
    readonly title: string;
    readonly path: string;
    readonly value: string;
  };
}

/** The conflicts of each handoff, by id. Deferred handoffs count as open, and untriaged handoffs are ignored. */
function findConflicts(records: readonly SignoffRecord[]): Map<string, FactConflict[]> {
  const isOpen = (record: SignoffRecord) =>
    record.status === 'deferred' || (record.status !== 'untriaged' && isWaiting(record));
  const claims = new Map<string, Map<SignoffRecord, { key: string; value: string }>>();
  for (const record of ofKind(records, 'handoff').filter(isOpen)) {
    for (const fact of factsOf(record)) {
      const key = comparableName(fact.key);
      claims.set(key, (claims.get(key) ?? new Map<SignoffRecord, typeof fact>()).set(record, fact));
    }
  }

  const conflicts = new Map<string, FactConflict[]>();
  for (const onKey of claims.values()) {
    for (const [{ id }, { key, value }] of onKey) {
      const found = [...onKey]
        .filter(([, fact]) => comparableValue(fact.value) !== comparableValue(value))
        .map(([{ id, title, path }, fact]) => ({
          key,
          value,
          other: { id, title, path, value: fact.value },
        }));
      if (found.length > 0) conflicts.set(id, [...(conflicts.get(id) ?? []), ...found]);
    }
  }
  return conflicts;
}

/** How a handoff relates to other records. */
interface HandoffRelations {
  readonly conflicts: readonly FactConflict[];
  /** The id of the handoff's pending fold proposal, if any. */
  readonly proposal?: string;
}

export type RelationsOf = (handoff: string) => HandoffRelations;

export function relationsAmong(records: readonly SignoffRecord[]): RelationsOf {
  const conflicts = findConflicts(records);
  const pending = ofKind(records, 'proposal').filter(({ status }) => status === 'pending');
  const folds = new Map(pending.map(({ id, payload }) => [changeOf(payload).fold?.handoff, id]));
  return (handoff) => ({ conflicts: conflicts.get(handoff) ?? [], proposal: folds.get(handoff) });
}

/** The handoffs, oldest first. Proposals are read only when some handoff can have a fold. */
export async function loadHandoffs(context: Context) {
  const { records: handoffs, problems } = await loadRecords(context, { kinds: ['handoff'] });
  const mayHaveFolds = handoffs.some(({ status }) => status === 'accepted');
  const proposals = mayHaveFolds
    ? (await loadRecords(context, { kinds: ['proposal'], omitOld: ['applied', 'rejected'] })).records
    : [];
  return { handoffs, problems, relations: relationsAmong([...handoffs, ...proposals]) };
}

/** Loads one handoff's relations. A handoff without facts has none, so nothing is read for it. */
export async function loadRelations(context: Context, handoff: SignoffRecord): Promise<RelationsOf> {
  return factsOf(handoff).length > 0 ? (await loadHandoffs(context)).relations : relationsAmong([]);
}
