import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { shorten } from '../../base/text/inert';
import { check, checkOrThrow } from '../../base/validation';
import {
  enteredBy,
  forkSteps,
  lastEvent,
  type RecordState,
  type SignoffRecord,
  type SubmittableType,
  type TrailStep,
} from '../../records/record';
import { advance } from '../../records/store';
import { rolesOf } from '../../vault/config/ownership';
import type { Context } from '../../vault/context';
import {
  actorOf,
  contractReader,
  contractSchema,
  jobOf,
  mismatchSchema,
  planSchema,
  planWithin,
  reportSchema,
  withoutPlan,
  type Contract,
} from './contract';
import { passGate } from './gate-hold';
import { renderJobPart } from './job-sections';
import { isStuck } from './lease';
import { assess, isRelayable } from './risk';
import { JOB_TRANSITIONS, planSteps, policyStep, replanSteps, takeBackSteps } from './transitions';

const payloadSchema = z.object({
  contract: contractSchema,
  plan: z.optional(planSchema),
  report: z.optional(z.extend(reportSchema, { mismatch: z.optional(mismatchSchema) })),
});

export const jobType: SubmittableType = {
  kind: 'job',
  folder: 'jobs',
  transitions: JOB_TRANSITIONS,
  signed: ['contract', 'plan'],
  reader: contractReader,
  render: renderJobPart,
  title: (payload) => shorten(jobOf(payload).contract.intent, 120),
  check: (payload) => check(payloadSchema, payload).problems ?? [],
  properties: (payload, { control }) => ({ risk: assess(jobOf(payload).contract, control.policy).risk }),

  holderOf: (record) =>
    ['running', 'review'].includes(record.last.to) ? lastEvent(record, 'claim')?.by : undefined,

  begin(fields, context) {
    const contract = checkOrThrow(contractSchema, fields);
    checkActor(contract, context);
    const roles = rolesOf(context.control.owners, context.caller);
    const plan =
      roles.includes('planner') || roles.includes('coordinator') ? planWithin(contract) : undefined;
    const value = plan ? withoutPlan(contract) : contract;
    const create = { action: 'create', to: 'draft', part: { name: 'contract', value } };
    return { id: contract.jobId, steps: [create, ...(plan ? planSteps(contract, plan, context) : [])] };
  },

  expiry(record, context) {
    const { last, payload, hash } = record;
    const { contract } = jobOf(payload);
    // The policy's step is written together with `planned`, so a trail that ends here has lost a line.
    if (last.to === 'planned')
      return { ...policyStep(contract, context), action: 'hold', to: 'waiting_approval' };
    if (last.to !== 'queued') return undefined;
    const grant = enteredBy(record);
    const assessment = assess(contract, context.control.policy);
    const { verdict } = assessment;
    const hold = (why: Phrase) => ({ action: 'hold', to: 'waiting_approval', why });
    if (grant.signed !== hash) return hold((t) => t.log.stored.jobChanged);
    const isApproved = grant.action === 'approve' && (!grant.relayed || isRelayable(assessment));
    const isGranted = verdict === 'queue' || (verdict === 'ask' && isApproved);
    return isGranted ? undefined : hold((t) => t.log.stored.policyChanged);
  },

  decide(record, context, { decision, reason: why }) {
    const { status } = record;
    if (decision === 'approve') return approvalSteps(record, context, why);
    if (decision === 'reject' && status === 'review') {
      return replanSteps('rework', jobOf(record.payload).contract, context, why);
    }
    const cancels = decision === 'reject' || decision === 'cancel';
    return cancels && status !== 'done' && status !== 'cancelled'
      ? [{ action: 'cancel', to: 'cancelled', why, ...(decision === 'reject' && { decision }) }]
      : [];
  },

  whyNotApprovable,
  passGate,

  carryOut: (context, record, { decision, steps, reason, override }) =>
    steps.some(({ action }) => action === 'override')
      ? advance(context, record, 'override', steps, override)
      : advance(context, record, decision, steps, reason),

  relay: {
    kindOf: () => 'job',
    objection: ({ payload }, { control }) =>
      isRelayable(assess(jobOf(payload).contract, control.policy))
        ? undefined
        : (t) => t.records.relayLimits.risk,
  },

  forkEffects(record, t) {
    const claims = forkSteps(record, 'claim');
    return claims.length > 1 ? [t.review.claimedTwice(claims.map(({ by }) => by).sort())] : [];
  },

  // A failed job is not finished, since it can be retried.
  isFinished: ({ status }) => status === 'done' || status === 'cancelled',

  needsPerson(record, context) {
    const { status, trail } = record;
    // An agent that dropped its job as a file has no command to plan it with, so the draft waits for the person.
    if (status === 'draft') return trail[0]?.source !== undefined;
    if (status === 'running') return isStuck(record, context) || isEditedSinceApproval(record);
    return ['waiting_approval', 'review', 'failed'].includes(status);
  },
};

/** Whether a started job was edited after approval. It is too late to hold it back, but the person must be told. */
export function isEditedSinceApproval({ last, trail, hash }: RecordState): boolean {
  return (
    ['running', 'review'].includes(last.to) && trail.filter((event) => event.signed).pop()?.signed !== hash
  );
}

/** The steps that move a job on from its current status, so that the person never has to approve one thing twice. */
function approvalSteps(record: SignoffRecord, context: Context, reason?: string): TrailStep[] {
  const { status } = record;
  const { contract } = jobOf(record.payload);
  if (status === 'review') return [{ action: 'accept', to: 'done', why: reason }];
  if (whyNotApprovable(record, context)) return [];
  const approve = { action: 'approve', to: 'queued', why: reason, signs: true };
  const approved = (steps: TrailStep[]) =>
    steps.some((step) => step.to === 'queued')
      ? steps.map((step) => (step.to === 'planned' ? { ...step, why: reason } : step))
      : [...steps, approve];
  switch (status) {
    case 'waiting_approval':
      return [approve];
    case 'draft':
      return approved(planSteps(contract, planWithin(contract) ?? { plan: [contract.intent] }, context));
    case 'failed':
      return approved(replanSteps('retry', contract, context));
    case 'running':
      return isStuck(record, context) ? approved(takeBackSteps(contract, context)) : [];
    default:
      return [];
  }
}

function whyNotApprovable({ payload }: RecordState, { control }: Context): Phrase | undefined {
  const { verdict, reason } = assess(jobOf(payload).contract, control.policy);
  return verdict === 'never' ? (t) => t.jobs.neverQueued(reason) : undefined;
}

function checkActor(contract: Contract, { control, caller }: Context): void {
  const allowed = control.instructions?.allowedActors;
  const actor = actorOf(contract);
  if (!allowed || caller === PERSON || allowed.some((each) => each.toLowerCase() === actor?.toLowerCase()))
    return;
  throw new SignoffError('refused', (t) => t.jobs.actorRefused(actor));
}
