import type { SignoffRecord } from './record';

/** The public fields that every kind of record has. */
export function commonJson({ id, status, path, title, hash, doubt, edited, trail }: SignoffRecord) {
  return {
    id,
    status,
    path,
    title,
    hash,
    changedByHand: doubt?.kind === 'changed-by-hand',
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
