import { loadRecords } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { changeOf } from '../proposals/change';
import { proposalType } from '../proposals/proposal-type';
import { findConflicts, type Conflict } from './conflicts';
import { handoffType } from './handoff-type';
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
  const pending = records.filter(({ type, status }) => type === proposalType && status === 'pending');
  const folds = new Map(pending.map(({ id, payload }) => [changeOf(payload).fold?.handoff, id]));
  return (handoff) => ({ conflicts: conflicts.get(handoff) ?? [], proposal: folds.get(handoff) });
}

/** The handoffs, oldest first. Proposals are read only when some handoff can have a fold. */
export async function loadHandoffs(context: Context) {
  const { records } = await loadRecords(context, { types: [handoffType] });
  const handoffs = records.filter(({ type }) => type === handoffType);
  const mayHaveFolds = handoffs.some(({ status }) => status === 'accepted');
  const proposals = mayHaveFolds
    ? (await loadRecords(context, { types: [proposalType], omitOld: ['applied', 'rejected'] })).records
    : [];
  return { handoffs, standings: relationsAmong([...handoffs, ...proposals]) };
}

/** For one record. Only a handoff with facts, or a fold, has anything to do with the others. */
export async function loadRelations(context: Context, record: SignoffRecord): Promise<RelationsOf> {
  const { type, payload } = record;
  const hasFacts = type === proposalType ? changeOf(payload).fold : factsOf(record).length > 0;
  return hasFacts ? (await loadHandoffs(context)).standings : relationsAmong([]);
}
