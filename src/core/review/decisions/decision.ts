import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { redact } from '../../base/secrets/redact';
import { calendarDay, filledText } from '../../base/validation';
import { commonJson } from '../../records/common-json';
import { MAX_WHY_LENGTH } from '../../records/compose';
import { getRecord } from '../../records/load-records';
import {
  DECISIONS,
  type Decision,
  type DecisionDetails,
  type SignoffRecord,
  type TrailStep,
} from '../../records/record';
import { findTransition } from '../../records/replay';
import { advance } from '../../records/store';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { checkGateCanHold, isAtGate, overrideSteps } from '../jobs/gate-hold';
import { applyProposal } from '../proposals/apply-proposal';
import type { Approval } from '../proposals/approval';
import { proposalType } from '../proposals/proposal-type';

/** The steps of a decision, or the reason why it cannot be made. */
export async function stepsOfDecision(
  context: Context,
  record: SignoffRecord,
  decision: Decision,
  { override, ...details }: DecisionDetails,
): Promise<TrailStep[]> {
  if (override === undefined || decision !== 'approve') {
    const steps = stepsOfType(context, record, decision, details);
    if (steps.some(({ to }) => to === 'queued')) await checkGateCanHold(record, context);
    return steps;
  }
  const lifting = await overrideSteps(record, context, override);
  if (record.status !== 'queued') {
    const steps = stepsOfType(context, record, decision, details);
    return steps[steps.length - 1]?.to === 'queued' ? [...steps, ...lifting] : steps;
  }
  if (isAtGate(record) && lifting.length > 0) return lifting;
  throw new SignoffError('refused', (t) => t.jobs.notHeld(record.id));
}

function stepsOfType(
  context: Context,
  record: SignoffRecord,
  decision: Decision,
  details: DecisionDetails,
): TrailStep[] {
  const { id, status, type } = record;
  if (status === 'conflicted') throw new SignoffError('refused', (t) => t.records.forked(id));
  const steps = type.decide(decision, record, context, details);
  if (steps.length === 0) {
    const whyNotApprovable = decision === 'approve' ? type.whyNotApprovable?.(record, context) : undefined;
    throw new SignoffError(
      record.outdatedReason ? 'conflict' : 'refused',
      whyNotApprovable ?? ((t) => t.records.noSuchDecision(id, status, decision)),
    );
  }
  if (details.until !== undefined && details.until <= today(context)) {
    throw new SignoffError('invalid-input', (t) => t.records.deferToFuture);
  }
  if (!details.reason && steps.some((step) => step.action === 'rework')) {
    throw new SignoffError('invalid-input', (t) => t.jobs.reworkNeedsComment);
  }
  return steps;
}

export const decisionFields = {
  id: filledText,
  decision: z.enum(DECISIONS),
  reason: z.optional(z.string().check(z.trim(), z.maxLength(MAX_WHY_LENGTH))),
  until: z.optional(calendarDay),
  override: z.optional(filledText.check(z.maxLength(MAX_WHY_LENGTH))),
};

/** A busy job must not slip away from the person who is trying to cancel it, so its routine events do not count. */
export function isAsShown(
  { type, hash, trail }: SignoffRecord,
  shown: { hash: string; event: string },
): boolean {
  const at = trail.findIndex(({ id }) => id === shown.event);
  const since = trail.slice(at + 1);
  return (
    hash === shown.hash &&
    at >= 0 &&
    since.every((event) => findTransition(type.transitions, event)?.isRoutine)
  );
}

export async function makeDecision(
  context: Context,
  record: SignoffRecord,
  decision: Decision,
  details: DecisionDetails,
  edited?: Approval['edited'],
) {
  const steps = await stepsOfDecision(context, record, decision, details);
  if (record.type === proposalType && decision === 'approve')
    await applyProposal(context, record, { why: details.reason && redact(details.reason), edited });
  else if (steps.some(({ action }) => action === 'override'))
    await advance(context, record, 'override', steps, details.override);
  else await advance(context, record, decision, steps, details.reason);
  return commonJson(await getRecord(context, record.id));
}
