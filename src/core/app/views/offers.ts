import type { Decision, RecordKind, SignoffRecord } from '../../records/record';
import { changeOf } from '../../review/proposals/change';
import type { Context } from '../../vault/context';

export interface DecisionOffer {
  readonly decision: Decision;
  /** What the decision amounts to for this record, which is what its button says. */
  readonly verb:
    | 'approve'
    | 'apply'
    | 'reject'
    | 'accept'
    | 'rework'
    | 'retry'
    | 'cancel'
    | 'defer'
    | 'archive'
    | 'override';
}

const offers = (verbs: Partial<Record<Decision, DecisionOffer['verb']>>) =>
  Object.entries(verbs).map(([decision, verb]) => ({ decision, verb }) as DecisionOffer);

const YES_OR_NO = offers({ approve: 'approve', reject: 'reject' });
const FOLD_OFFERS = offers({ approve: 'apply', reject: 'reject' });
const HANDOFF_OFFERS = offers({ approve: 'approve', reject: 'reject', defer: 'defer' });

/** By kind, then status. Of these, the ones that the record's type allows are shown. */
const OFFERS: Record<RecordKind, Readonly<Record<string, DecisionOffer[]>>> = {
  job: {
    draft: YES_OR_NO,
    waiting_approval: YES_OR_NO,
    review: offers({ approve: 'accept', reject: 'rework' }),
    running: offers({ approve: 'retry', cancel: 'cancel' }),
    failed: offers({ approve: 'retry', cancel: 'cancel' }),
    other: offers({ cancel: 'cancel' }),
  },
  handoff: {
    submitted: HANDOFF_OFFERS,
    reviewed: HANDOFF_OFFERS,
    deferred: HANDOFF_OFFERS,
    accepted: offers({ reject: 'reject', archive: 'archive' }),
    other: offers({ archive: 'archive' }),
  },
  proposal: { other: YES_OR_NO },
};

export function outcomeOf(decision: Decision, record: SignoffRecord, context: Context): string | undefined {
  return record.type.decide(decision, record, context, {}).pop()?.to;
}

export function offersFor(record: SignoffRecord, context: Context, isHeld: boolean): DecisionOffer[] {
  const { type, status, payload } = record;
  if (status === 'conflicted') return [];
  if (isHeld) return offers({ approve: 'override', cancel: 'cancel' });
  const isFold = type.kind === 'proposal' && changeOf(payload).fold !== undefined;
  const candidates = isFold ? FOLD_OFFERS : (OFFERS[type.kind][status] ?? OFFERS[type.kind].other ?? []);
  return candidates.filter(({ decision }) => outcomeOf(decision, record, context));
}
