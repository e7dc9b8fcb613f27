import { shorten } from '../../base/text/inert';
import { joinSentences } from '../../base/text/sentences';
import { enteredBy, lastEvent, type SignoffRecord } from '../../records/record';
import { forkEffects } from '../../review/decisions/fork-effects';
import type { Conflict } from '../../review/handoffs/conflicts';
import { isWaiting } from '../../review/handoffs/waiting';
import { jobOf } from '../../review/jobs/contract';
import { hasOutrunApproval } from '../../review/jobs/job-type';
import { isStuck } from '../../review/jobs/lease';
import type { Context } from '../../vault/context';

const MAX_CONFLICTS_NAMED = 3;

/** What a handoff waits for, where that is no decision. */
export function stepOf(record: SignoffRecord): 'mend' | 'fold' | undefined {
  if (record.status === 'untriaged') return 'mend';
  return record.status === 'accepted' && isWaiting(record) ? 'fold' : undefined;
}

export function conflictRemarks(conflicts: readonly Conflict[], { t }: Context): string[] {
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

/** What the status alone does not say. */
export function remarkOn(record: SignoffRecord, context: Context): string | undefined {
  const { t } = context;
  const { integrityProblem, status, last, expiry } = record;
  if (integrityProblem?.kind === 'conflicted')
    return joinSentences(t.review.conflicted, ...forkEffects(record, t));
  if (integrityProblem) return t.review.changedByHand(integrityProblem.shown, t.review.status(last.to));
  if (record.outdatedReason) return record.outdatedReason(t);
  if (hasOutrunApproval(record)) return t.review.editedWhileRunning;
  if (isStuck(record, context)) return t.review.leaseOver(lastEvent(record, 'claim')?.by ?? '');
  if (status === 'review' && jobOf(record.payload).report?.mismatch) return t.review.reportMismatch;
  const whyNotApprovable =
    ['draft', 'waiting_approval'].includes(status) && record.type.whyNotApprovable?.(record, context);
  if (whyNotApprovable) return whyNotApprovable(t);
  if (expiry && ['queued', 'accepted'].includes(last.to)) return t.review.approvalVoid;
  if (stepOf(record) === 'fold') return t.facts.awaitsFold;
  if (status === 'deferred') return t.review.deferredUntil(lastEvent(record, 'defer')?.until ?? '');
  return status === 'failed' || status === 'untriaged' ? enteredBy(record).why : undefined;
}
