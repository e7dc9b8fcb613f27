import type { Phrase } from '../../../locales/catalogue';
import type { LabelledStatus } from '../../../locales/en/review';
import type { TrailStep, Transition } from '../../records/record';
import type { Context } from '../../vault/context';
import type { Contract, Plan } from './contract';
import { assess } from './risk';

const OPEN_JOB_STATUSES = ['draft', 'planned', 'waiting_approval', 'queued', 'running', 'review'] as const;
export const JOB_STATUSES = [
  ...OPEN_JOB_STATUSES,
  'failed',
  'done',
  'cancelled',
] as const satisfies LabelledStatus[];
export type JobStatus = (typeof JOB_STATUSES)[number];

const ASSIGNABLE = ['draft', 'waiting_approval', 'queued', 'failed'] as const;

/** The only ways into `queued` are the policy's `queue` and the person's `approve`, and both start at `planned`. */
export const JOB_TRANSITIONS: readonly Transition<JobStatus>[] = [
  { action: 'create', from: [], to: 'draft', by: ['anyone'] },
  { action: 'plan', from: ['draft'], to: 'planned', by: ['planner', 'coordinator'] },
  { action: 'queue', from: ['planned'], to: 'queued', by: ['policy'] },
  { action: 'hold', from: ['planned', 'queued'], to: 'waiting_approval', by: ['policy'] },
  { action: 'approve', from: ['waiting_approval'], to: 'queued', by: ['person'] },
  ...ASSIGNABLE.map(
    (status) => ({ action: 'assign', from: [status], to: status, by: ['coordinator'] }) as const,
  ),
  { action: 'override', from: ['queued'], to: 'queued', by: ['person'] },
  { action: 'claim', from: ['queued'], to: 'running', by: ['executor'] },
  ...['renew', 'add', 'write', 'propose'].map(
    (action) => ({ action, from: ['running'], to: 'running', by: ['holder'], isRoutine: true }) as const,
  ),
  { action: 'report', from: ['running'], to: 'review', by: ['holder'] },
  { action: 'accept', from: ['review'], to: 'done', by: ['reviewer', 'coordinator'] },
  { action: 'rework', from: ['review'], to: 'planned', by: ['reviewer', 'coordinator'] },
  { action: 'fail', from: OPEN_JOB_STATUSES, to: 'failed', by: ['holder', 'coordinator'] },
  { action: 'retry', from: ['failed'], to: 'planned', by: ['coordinator'] },
  { action: 'cancel', from: [...OPEN_JOB_STATUSES, 'failed'], to: 'cancelled', by: ['coordinator'] },
];

/** The policy's step for a job that has just become `planned`: queue it, or hold it for approval. */
export function policyStep(contract: Contract, { control }: Context): TrailStep {
  const { risk, reason, verdict } = assess(contract, control.policy);
  const why: Phrase = (t) => t.jobs.riskBecause(risk, reason);
  return verdict === 'queue'
    ? { action: 'queue', to: 'queued', why, signs: true }
    : { action: 'hold', to: 'waiting_approval', why };
}

export function planSteps(contract: Contract, plan: Plan, context: Context): TrailStep[] {
  return [
    { action: 'plan', to: 'planned', part: { name: 'plan', value: plan } },
    policyStep(contract, context),
  ];
}

/** The steps for a rework or retry. The job passes the policy again, so that one approval covers only one claim. */
export function replanSteps(
  action: 'rework' | 'retry',
  contract: Contract,
  context: Context,
  why?: string,
): TrailStep[] {
  return [{ action, to: 'planned', why }, policyStep(contract, context)];
}

/** The steps that take back a stuck job. It is failed and retried, so that the trail shows the abandoned claim. */
export function takeBackSteps(contract: Contract, context: Context): TrailStep[] {
  return [
    { action: 'fail', to: 'failed', why: (t) => t.log.stored.leaseOver },
    ...replanSteps('retry', contract, context),
  ];
}
