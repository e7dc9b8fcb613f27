import type { Catalogue } from '../../../locales/catalogue';
import type { SignoffRecord } from '../../records/record';
import { changeOf } from '../proposals/change';

/** What the sides of a fork did outside the record. Picking one takes none of that back. */
export function forkEffects({ integrityProblem, payload }: SignoffRecord, t: Catalogue): string[] {
  if (integrityProblem?.kind !== 'conflicted') return [];
  // By the first such step of each side, since sides that part later have steps in common.
  const stepsThat = (action: string) => [
    ...new Set(integrityProblem.sides.flatMap((side) => side.find((step) => step.action === action) ?? [])),
  ];
  const [applied, claims] = [stepsThat('apply'), stepsThat('claim')];
  if (applied.length > 0) {
    const { path } = changeOf(payload);
    return [applied.length > 1 ? t.review.appliedTwice(path) : t.review.appliedOnOneSide(path)];
  }
  return claims.length > 1 ? [t.review.claimedTwice(claims.map(({ by }) => by).sort())] : [];
}
