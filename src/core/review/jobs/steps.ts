import { en } from '../../../locales/en';
import type { TrailStep } from '../../records/record';
import type { Context } from '../../vault/context';
import type { Contract, Plan } from './contract';
import { assess } from './risk';

/** What the policy makes of a job that has just become `planned`. */
export function policyStep(contract: Contract, { control }: Context): TrailStep {
  const { risk, reason, verdict } = assess(contract, control.policy);
  const why = en.jobs.riskBecause(risk, reason);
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

/** Sending back and retrying pass the policy again, so one approval covers one claim. */
export function againSteps(
  action: 'rework' | 'retry',
  contract: Contract,
  context: Context,
  why?: string,
): TrailStep[] {
  return [{ action, to: 'planned', why }, policyStep(contract, context)];
}

/** For a stuck job. It goes the way of any failed one, so that the trail shows the claim that came to nothing. */
export function takeBackSteps(contract: Contract, context: Context): TrailStep[] {
  return [
    { action: 'fail', to: 'failed', why: 'Its lease ran out' },
    ...againSteps('retry', contract, context),
  ];
}
