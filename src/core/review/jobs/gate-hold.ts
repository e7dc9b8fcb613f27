import { SignoffError } from '../../base/errors';
import { joinSentences } from '../../base/text/sentences';
import {
  enteredBy,
  type DecisionInput,
  type RecordState,
  type SignoffRecord,
  type TrailStep,
} from '../../records/record';
import type { Context } from '../../vault/context';
import { gateFor, judgeGate, type GateQuestion } from '../gate/gate';
import { freshnessFor, type DomainRating } from '../gate/rate-domains';
import { jobOf } from './contract';
import { assess } from './risk';

const MAX_REASONS_NAMED = 3;

export function gateQuestionOf({ payload }: RecordState, { control }: Context): GateQuestion {
  const { contract } = jobOf(payload);
  return { domains: contract.domains, risk: assess(contract, control.policy).risk };
}

/** Whether a job is queued and subject to the gate. An override lifts the gate for one claim only. */
export function isAtGate(record: SignoffRecord): boolean {
  const sinceQueued = record.trail.slice(record.trail.indexOf(enteredBy(record)));
  return record.status === 'queued' && !sinceQueued.some(({ action }) => action === 'override');
}

/** The domains of a job that the gate may hold. Low risk is never held, so it needs no rating. */
export function domainsToJudge(record: SignoffRecord, context: Context): readonly string[] | undefined {
  if (!isAtGate(record)) return undefined;
  const { domains = [], risk } = gateQuestionOf(record, context);
  return risk === 'low' ? undefined : domains;
}

/** Rates the domains for one job, if the gate may hold it. */
export async function ratingsFor(record: SignoffRecord, context: Context) {
  const domains = domainsToJudge(record, context);
  return domains && (await freshnessFor(context, domains)).domains;
}

/** Why the gate keeps a queued job from being claimed, if it does. */
export async function whyHeld(record: SignoffRecord, context: Context): Promise<string | undefined> {
  const rated = await ratingsFor(record, context);
  return rated && whyHeldBy(rated, record, context);
}

/** Like `whyHeld`, but with ratings that were already computed, so that many jobs can share them. */
export function whyHeldBy(
  rated: readonly DomainRating[],
  record: SignoffRecord,
  context: Context,
): string | undefined {
  const reasons = reasonsHolding(rated, record, context)?.slice(0, MAX_REASONS_NAMED);
  return reasons && joinSentences(...reasons.map(({ domain, message }) => `${domain}: ${message}`));
}

/** The setting by which the gate holds a job. None lets a job past a source that has changed. */
export function settingHolding(
  rated: readonly DomainRating[],
  record: SignoffRecord,
  context: Context,
): string | undefined {
  const reasons = reasonsHolding(rated, record, context);
  if (!reasons?.[0]) return undefined;
  if (reasons[0].status === 'WARN') return 'policy.freshness.hold';
  if (reasons.every(({ kind }) => kind === 'fact-old')) return 'policy.freshness.maxAgeDays';
  return reasons.every(({ kind }) => kind === 'handoff-waiting')
    ? 'policy.freshness.maxWaitHours'
    : undefined;
}

function reasonsHolding(rated: readonly DomainRating[], record: SignoffRecord, context: Context) {
  if (!isAtGate(record)) return undefined;
  const { holds, status, domains } = judgeGate(
    rated,
    gateQuestionOf(record, context),
    context.control.policy,
  );
  if (!holds) return undefined;
  return domains.flatMap(({ domain, reasons }) =>
    reasons.filter((reason) => reason.status === status).map((reason) => ({ ...reason, domain })),
  );
}

/** Adds the person's override to a decision's steps. Refuses to queue a dropped job that the gate should hold. */
export async function passGate(
  context: Context,
  record: SignoffRecord,
  { decision, override }: DecisionInput,
  decided: () => TrailStep[],
): Promise<TrailStep[]> {
  const isHeld = async () => (await gateFor(context, gateQuestionOf(record, context))).holds;
  if (override === undefined || decision !== 'approve') {
    const steps = decided();
    // An agent that dropped its job as a file never claims it, and starts as soon as it reads `queued`.
    if (steps.some(({ to }) => to === 'queued') && record.trail[0]?.source !== undefined && (await isHeld()))
      throw new SignoffError('refused', (t) => t.jobs.dropCannotBeHeld);
    return steps;
  }

  // Record an override only while the gate holds the job, or it would cover later problems that nobody has seen.
  const lifting = (await isHeld()) ? [{ action: 'override', to: 'queued', why: override }] : [];
  if (record.status !== 'queued') {
    const steps = decided();
    return steps.at(-1)?.to === 'queued' ? [...steps, ...lifting] : steps;
  }
  if (isAtGate(record) && lifting.length > 0) return lifting;
  throw new SignoffError('refused', (t) => t.jobs.notHeld(record.id));
}
