import { jsonHash } from '../base/hash';
import type { Context } from '../vault/context';
import { enteredBy, type RecordProblem, type SignoffRecord } from './record';

/** Hashes the record as the person sees it now, so that an agent cannot relay an old answer to a later question. */
export function hashAsShown(record: SignoffRecord): string {
  return jsonHash({ payload: record.payload, since: enteredBy(record).id, status: record.status });
}

/** The public fields that every kind of record has. */
export function commonJson(record: SignoffRecord) {
  const { id, status, path, title, integrityProblem, edited, trail } = record;
  return {
    id,
    status,
    path,
    title,
    hash: hashAsShown(record),
    changedByHand: integrityProblem?.kind === 'changed-by-hand',
    edited,
    trail: trail.map(
      ({ id, parent, at, by, device, action, from, to, why, until, assignee, path, relayed }) => ({
        id,
        parent: parent ?? null,
        at,
        by,
        device,
        action,
        from: from ?? null,
        to,
        why,
        until,
        assignee,
        path,
        relayed,
      }),
    ),
  };
}

/** The files that a list of records lacks, so that it never passes for complete. */
export function unreadableJson({ t }: Context, problems: readonly RecordProblem[]) {
  return problems.map(({ path, cause }) => ({ path, message: cause(t) }));
}
