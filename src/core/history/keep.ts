import type { Change } from './change';
import type { ChangeSet } from './sets/change-sets';
import type { History } from './store/history';

/** Marks some of a set's changes as reviewed. What is done after a decision starts a new set. */
export function markReviewed(history: History, set: ChangeSet, changes: readonly Change[]): void {
  const last = set.changes.at(-1);
  history.record({
    marks: [
      ...changes.filter(({ isReviewed }) => !isReviewed).map(({ id }) => [id, { isReviewed: true }] as const),
      ...(last && !last.endsSet ? [[last.id, { endsSet: true }] as const] : []),
    ],
  });
}
