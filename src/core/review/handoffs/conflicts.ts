import { comparableName, comparableValue } from '../../base/text/normalize';
import { ofKind, type SignoffRecord } from '../../records/record';
import { factsOf, isWaiting } from './waiting';

/** One key on which another open handoff says something else. */
export interface Conflict {
  readonly key: string;
  readonly value: string;
  readonly other: {
    readonly id: string;
    readonly title: string;
    readonly path: string;
    readonly value: string;
  };
}

/** By handoff. A deferred one is still open, and an untriaged one claims nothing yet. */
export function findConflicts(records: readonly SignoffRecord[]): Map<string, Conflict[]> {
  const isOpen = (record: SignoffRecord) =>
    record.status === 'deferred' || (record.status !== 'untriaged' && isWaiting(record));
  const claims = new Map<string, Map<SignoffRecord, { key: string; value: string }>>();
  for (const record of ofKind(records, 'handoff').filter(isOpen)) {
    for (const fact of factsOf(record)) {
      const key = comparableName(fact.key);
      claims.set(key, (claims.get(key) ?? new Map<SignoffRecord, typeof fact>()).set(record, fact));
    }
  }

  const conflicts = new Map<string, Conflict[]>();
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
