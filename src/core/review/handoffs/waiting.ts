import { startOfDayIn } from '../../base/time';
import { HOUR } from '../../base/time-units';
import { lastEvent, type RecordState, type SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { DEFAULT_DOMAIN, domainsIn } from '../facts/fact-table';
import { handoffOf, type Handoff } from './handoff';

export type Fact = NonNullable<Handoff['facts']>[number];

const STARTS_WAITING = ['submit', 'mend', 'reopen', 'unfold'];

export function factsOf({ payload }: RecordState): Fact[] {
  return handoffOf(payload).facts ?? [];
}

/** The domains of one fact or, without `fact`, those of the handoff and all its facts. */
export function domainsOf({ payload }: RecordState, fact?: Fact): string[] {
  const { domains = [], facts = [] } = handoffOf(payload);
  const own = domains.length > 0 ? domains : [DEFAULT_DOMAIN];
  const named = (fact ? [fact] : facts).flatMap(({ domain = '' }) => domainsIn(domain));
  if (fact) return named.length > 0 ? named : own;
  return [...own, ...named];
}

export function wasFolded(record: SignoffRecord): boolean {
  return statusBeforeArchive(record) === 'folded';
}

/** Whether the person has accepted the handoff and it has not been edited since. */
export function wasAccepted(record: SignoffRecord): boolean {
  const isSettled = ['accepted', 'folded'].includes(statusBeforeArchive(record) ?? '');
  return isSettled && lastEvent(record, 'accept')?.signed === record.hash;
}

function statusBeforeArchive(record: SignoffRecord) {
  return record.status === 'archived' ? lastEvent(record, 'archive')?.from : record.status;
}

/** Whether a handoff waits for the person to mend, decide on or fold it. A deferred handoff does not. */
export function isWaiting(record: SignoffRecord): boolean {
  if (record.status === 'accepted') return factsOf(record).length > 0;
  return ['untriaged', 'submitted', 'reviewed', 'conflicted'].includes(record.status);
}

/**
 * When the wait began, in epoch milliseconds. The end of a deferral restarts it, but a review or acceptance does not.
 */
export function waitingSince({ control }: Context, record: SignoffRecord): number {
  const until = record.last.to === 'deferred' ? lastEvent(record, 'defer')?.until : undefined;
  if (until) return startOfDayIn(until, control.policy.timezone);
  const start = record.trail.filter(({ action }) => STARTS_WAITING.includes(action)).pop();
  return Date.parse((start ?? record.last).at);
}

export function hoursWaited(context: Context, record: SignoffRecord): number {
  return Math.max(0, context.clock.now().getTime() - waitingSince(context, record)) / HOUR;
}
