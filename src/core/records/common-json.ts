import { jsonHash } from '../base/hash';
import { enteredBy, type SignoffRecord } from './record';

/** Names all that the person would be shown, in this state, so that one answer cannot be relayed for a later question. */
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
