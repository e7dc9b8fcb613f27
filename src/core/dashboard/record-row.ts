import type { Risk } from '../control/policy';
import type { Conflict } from '../handoffs/conflicts';
import type { Standings } from '../handoffs/standing';
import { isWaiting } from '../handoffs/waiting';
import { jobOf } from '../jobs/contract';
import { hasOutrunApproval } from '../jobs/job-type';
import { assess } from '../jobs/risk';
import type { Context } from '../operation';
import { countChanges } from '../patch/patch';
import { changeOf, type Change } from '../proposals/change';
import { lastEvent, type Decision, type Doubt, type RecordKind, type SignoffRecord } from '../records/record';
import { shorten } from '../text/inert';

/** A record as a list shows it. */
export interface RecordRow {
  readonly id: string;
  readonly kind: RecordKind;
  readonly title: string;
  readonly path: string;
  /** Its conflict copies. */
  readonly copies: readonly string[];
  readonly status: string;
  readonly risk?: Risk;
  /** Whoever has the job in hand, else whoever sent the record. */
  readonly agent: string;
  readonly entrypoint?: string;
  /** Who took its last step. */
  readonly movedBy: string;
  /** For a proposal. `origin` is its job or run. */
  readonly change?: { path: string; added: number; removed: number; reason?: string; origin?: string };
  /** When it came into this status. */
  readonly since: string;
  /** What the status alone does not say: why it failed, lapsed, or is put off. */
  readonly remark?: string;
  readonly doubt?: Doubt;
  /** For a handoff or its fold: whether another open handoff disagrees on a key. The remark says how. */
  readonly hasConflict: boolean;
  /** What a handoff waits for, where that is no decision. */
  readonly step?: 'mend' | 'fold';
  readonly needsPerson: boolean;
  readonly decisions: readonly DecisionOffer[];
  /** For a status that was changed by hand: the decision that would make it true. */
  readonly confirms?: Decision;
}

export interface DecisionOffer {
  readonly decision: Decision;
  /** What the decision amounts to for this record, which is what its button says. */
  readonly verb:
    'approve' | 'apply' | 'reject' | 'accept' | 'rework' | 'retry' | 'cancel' | 'defer' | 'archive';
}

const offers = (verbs: Partial<Record<Decision, DecisionOffer['verb']>>) =>
  Object.entries(verbs).map(([decision, verb]) => ({ decision, verb }) as DecisionOffer);

const YES_OR_NO = offers({ approve: 'approve', reject: 'reject' });
const FOLD_OFFERS = offers({ approve: 'apply', reject: 'reject' });
const MAX_CONFLICTS_NAMED = 3;
const HANDOFF_OFFERS = offers({ approve: 'approve', reject: 'reject', defer: 'defer' });

/** By kind, then status. Of these, the ones that the record's type allows are shown. */
const OFFERS: Record<RecordKind, Readonly<Record<string, DecisionOffer[]>>> = {
  job: {
    draft: YES_OR_NO,
    waiting_approval: YES_OR_NO,
    review: offers({ approve: 'accept', reject: 'rework' }),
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

export function recordRow(record: SignoffRecord, context: Context, standings?: Standings): RecordRow {
  const { id, type, title, path, status, doubt, last, trail } = record;
  const outcomeOf = (decision: Decision) => type.decide(decision, record, context, {}).pop()?.to;
  const contract = type.kind === 'job' ? jobOf(record.payload).contract : undefined;
  const fold = type.kind === 'proposal' ? changeOf(record.payload).fold : undefined;
  const handoff = type.kind === 'handoff' ? id : status === 'pending' ? fold?.handoff : undefined;
  const { conflicts = [], proposal } = (handoff !== undefined && standings?.(handoff)) || {};
  const step = stepOf(record);
  // While its fold is pending, that stands for the handoff.
  const isDrafted = step === 'fold' && proposal !== undefined;
  const candidates = fold ? FOLD_OFFERS : (OFFERS[type.kind][status] ?? OFFERS[type.kind].other ?? []);
  const decisions = status === 'conflicted' ? [] : candidates.filter(({ decision }) => outcomeOf(decision));
  const shown = doubt?.kind === 'changed-by-hand' ? doubt.shown : undefined;
  return {
    id,
    kind: type.kind,
    title,
    path,
    copies: record.notes.slice(1).map((copy) => copy.path),
    status,
    risk: contract && assess(contract, context.control.policy).risk,
    agent: (lastEvent(record, 'claim') ?? trail[0] ?? last).by,
    entrypoint: contract?.actor?.entrypoint,
    movedBy: last.by,
    change: type.kind === 'proposal' ? changeSummary(changeOf(record.payload)) : undefined,
    since: last.at,
    remark:
      [remarkOn(record, context) ?? [], conflictRemarks(conflicts, context)].flat().join(' ') || undefined,
    hasConflict: conflicts.length > 0,
    step,
    doubt,
    needsPerson: doubt !== undefined || (type.needsPerson(record, context) && !isDrafted),
    decisions,
    confirms: shown ? decisions.find(({ decision }) => outcomeOf(decision) === shown)?.decision : undefined,
  };
}

function stepOf(record: SignoffRecord): RecordRow['step'] {
  if (record.status === 'untriaged') return 'mend';
  return record.status === 'accepted' && isWaiting(record) ? 'fold' : undefined;
}

function conflictRemarks(conflicts: readonly Conflict[], { t }: Context): string[] {
  const short = (text: string) => shorten(text, 80);
  const named = conflicts
    .slice(0, MAX_CONFLICTS_NAMED)
    .map(({ key, value, other }) =>
      t.facts.conflict(short(key), short(value), other.title, short(other.value)),
    );
  return conflicts.length > named.length
    ? [...named, t.facts.moreConflicts(conflicts.length - named.length)]
    : named;
}

function changeSummary({ path, patch, reason, job, run }: Change): RecordRow['change'] {
  return { path, ...countChanges(patch), reason, origin: job ?? run };
}

function remarkOn(record: SignoffRecord, context: Context): string | undefined {
  const { t } = context;
  const { doubt, status, last, lapsed } = record;
  if (doubt?.kind === 'conflicted') return t.review.conflicted;
  if (doubt) return t.review.changedByHand(doubt.shown, t.review.status(last.to));
  if (record.misfit) return record.misfit(t);
  if (hasOutrunApproval(record)) return t.review.editedWhileRunning;
  const barred = ['draft', 'waiting_approval'].includes(status) && record.type.barred?.(record, context);
  if (barred) return barred(t);
  if (lapsed && ['queued', 'accepted'].includes(last.to)) return t.review.approvalVoid;
  if (stepOf(record) === 'fold') return t.facts.awaitsFold;
  if (status === 'deferred') return t.review.deferredUntil(lastEvent(record, 'defer')?.until ?? '');
  return status === 'failed' || status === 'untriaged' ? last.why : undefined;
}
