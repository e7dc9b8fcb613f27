import { isCertain, isPersonsWill } from '../actor-of';
import type { Change, ConcernKind, Effect } from '../change';
import { lastChangeOf, type Step } from './net-files';

/** Whether no write check has seen a change. */
export function isUnchecked({ actor }: Change): boolean {
  return !isCertain(actor);
}

/** Whether a step raises no concern whatever it did, because of who made it. */
export function isAboveConcern(step: Step): boolean {
  const { actor } = lastChangeOf(step);
  if (!isCertain(actor)) return false;
  if (isPersonsWill(actor) || actor.basis === 'undo') return true;
  return !step.changes.some(isUnchecked) && step.changes.some((change) => change.actor?.isPartlyPersons);
}

/** Which of an effect's concerns count, given who made the change. */
export function concernsOf(step: Step, { concerns = [], rule, links }: Effect): ConcernKind[] {
  if (isAboveConcern(step) || step.changes.every(({ isLate }) => isLate)) return [];
  const broke: ConcernKind[] = links?.length ? ['links-broken'] : [];
  // The write check has refused or held all else.
  if (!step.changes.some(isUnchecked)) return [...concerns.filter((kind) => kind === 'shrunk'), ...broke];
  const breaksRule = rule !== undefined || step.changes.some(({ actor }) => actor?.isStray);
  return [...(breaksRule ? (['rule'] as const) : []), ...concerns, ...broke];
}
