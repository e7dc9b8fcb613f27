import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { calendarDay, filledText } from '../../base/validation';
import { commonJson } from '../../records/common-json';
import { MAX_WHY_LENGTH } from '../../records/compose';
import { getRecord } from '../../records/load-records';
import { DECISIONS, type DecisionInput, type SignoffRecord, type TrailStep } from '../../records/record';
import { findTransition } from '../../records/replay';
import { advance } from '../../records/store';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';

/** The steps that a decision would add to the trail. Throws, with the reason, if it cannot be made. */
export async function stepsOfDecision(
  context: Context,
  record: SignoffRecord,
  input: DecisionInput,
): Promise<TrailStep[]> {
  const decided = () => checkedSteps(context, record, input);
  if (record.type.passGate) return record.type.passGate(context, record, input, decided);
  if (input.override !== undefined && input.decision === 'approve')
    throw new SignoffError('invalid-input', (t) => t.jobs.onlyJobsAreHeld);
  return decided();
}

function checkedSteps(context: Context, record: SignoffRecord, input: DecisionInput): TrailStep[] {
  const { id, status, type } = record;
  const { decision, until, reason } = input;
  if (status === 'conflicted') throw new SignoffError('refused', (t) => t.records.forked(id));
  const steps = type.decide(record, context, input);
  if (steps.length === 0) {
    const whyNotApprovable = decision === 'approve' ? type.whyNotApprovable?.(record, context) : undefined;
    throw new SignoffError(
      record.outdatedReason ? 'conflict' : 'refused',
      whyNotApprovable ?? ((t) => t.records.noSuchDecision(id, status, decision)),
    );
  }
  if (until !== undefined && until <= today(context)) {
    throw new SignoffError('invalid-input', (t) => t.records.deferToFuture);
  }
  if (!reason && steps.some((step) => step.action === 'rework')) {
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

/**
 * Whether the record is still as the person saw it. Routine events do not count, or a busy job could never be
 * cancelled.
 */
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

export async function makeDecision(context: Context, record: SignoffRecord, input: DecisionInput) {
  const steps = await stepsOfDecision(context, record, input);
  if (record.type.carryOut) await record.type.carryOut(context, record, { ...input, steps });
  else await advance(context, record, input.decision, steps, input.reason);
  return commonJson(await getRecord(context, record.id));
}
