import { loadRecords } from '../../records/load-records';
import { ofKind, type SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { changeOf } from '../proposals/change';
import { findConflicts, type Conflict } from './conflicts';
import { factsOf } from './waiting';

/** What only other records can tell about a handoff. */
export interface HandoffRelations {
  readonly conflicts: readonly Conflict[];
  /** The id of its fold, while one is pending. */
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
  const { records: handoffs } = await loadRecords(context, { kinds: ['handoff'] });
  const mayHaveFolds = handoffs.some(({ status }) => status === 'accepted');
  const proposals = mayHaveFolds
    ? (await loadRecords(context, { kinds: ['proposal'], omitOld: ['applied', 'rejected'] })).records
    : [];
  return { handoffs, relations: relationsAmong([...handoffs, ...proposals]) };
}

/** For one handoff. Only one with facts has anything to do with the others, so for any other nothing is read. */
export async function loadRelations(context: Context, handoff: SignoffRecord): Promise<RelationsOf> {
  return factsOf(handoff).length > 0 ? (await loadHandoffs(context)).relations : relationsAmong([]);
}
