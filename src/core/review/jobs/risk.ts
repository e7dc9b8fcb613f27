import { memoize } from '../../base/lazy';
import { toPlainCaseless } from '../../base/text/normalize';
import { RISKS, type Policy, type Risk } from '../../vault/config/policy';
import type { Contract } from './contract';

const ACTIONS: Readonly<Record<Risk, readonly string[]>> = {
  low: ['read_files', 'read_logs', 'run_tests', 'summarize'],
  medium: ['write_files', 'write_report', 'edit_config'],
  high: ['deploy', 'delete_files', 'modify_database', 'send_notification', 'change_permissions'],
  forbidden: ['payment', 'trade', 'withdraw', 'manage_keys', 'account', 'kyc'],
};

export type RiskReason =
  | { readonly kind: 'declared' | 'no-actions' }
  | { readonly kind: 'action' | 'unknown-action'; readonly action: string };

export interface Assessment {
  readonly risk: Risk;
  readonly reason: RiskReason;
  readonly verdict: 'queue' | 'ask' | 'never';
}

/** The actions that a contract may name, from the least risky. */
export function knownActions(policy: Policy): { action: string; risk: Risk }[] {
  const names = new Set([...Object.values(ACTIONS).flat(), ...Object.keys(policy.actions ?? {})]);
  return [...names]
    .map((action) => ({ action, risk: riskOfAction(action, policy) ?? 'high' }))
    .sort((a, b) => rank(a.risk) - rank(b.risk));
}

/** Rates a job by the higher of its declared risk and the risk of its actions. Unknown or missing actions are high. */
export function assess(contract: Contract, policy: Policy): Assessment {
  const actions = contract.allowedActions ?? [];
  const candidates: Omit<Assessment, 'verdict'>[] = actions.map((action) => {
    const known = riskOfAction(action, policy);
    return { risk: known ?? 'high', reason: { kind: known ? 'action' : 'unknown-action', action } };
  });
  if (actions.length === 0) candidates.push({ risk: 'high', reason: { kind: 'no-actions' } });
  if (contract.riskLevel) candidates.push({ risk: contract.riskLevel, reason: { kind: 'declared' } });
  const { risk, reason } = candidates.reduce((worst, each) =>
    rank(each.risk) > rank(worst.risk) ? each : worst,
  );

  const passes = risk === 'low' || (risk === 'medium' && policy.approval?.medium === 'auto');
  const verdict = risk === 'forbidden' ? 'never' : passes && !contract.requiresApproval ? 'queue' : 'ask';
  return { risk, reason, verdict };
}

/** What keeps such a job from being queued at once. */
export type Obstacle =
  | { readonly kind: 'medium' | 'high' | 'requested' | 'no-actions' }
  | { readonly kind: 'unknown-action'; readonly action: string };

export function obstacleOf(contract: Contract, policy: Policy): Obstacle | undefined {
  const { risk, reason, verdict } = assess(contract, policy);
  if (verdict !== 'ask') return undefined;
  if (reason.kind === 'unknown-action') return { kind: reason.kind, action: reason.action };
  if (reason.kind === 'no-actions') return { kind: reason.kind };
  return { kind: risk === 'high' ? risk : contract.requiresApproval ? 'requested' : 'medium' };
}

/** Whether the risk is low enough for the person to decide on the job from a chat. */
export function isRelayable({ risk }: Assessment): boolean {
  return rank(risk) < rank('high');
}

/** An action's risk. The policy can add actions and raise the risk of a built-in action, but never lower it. */
function riskOfAction(action: string, policy: Policy): Risk | undefined {
  const isThis = (name: string) => comparableAction(name) === comparableAction(action);
  const named = Object.entries(policy.actions ?? {}).flatMap(([name, risk]) => (isThis(name) ? risk : []));
  return RISKS.filter((risk) => ACTIONS[risk].some(isThis) || named.includes(risk)).pop();
}

export function allows({ allowedActions = [] }: Contract, action: string): boolean {
  return allowedActions.some((each) => comparableAction(each) === comparableAction(action));
}

/** `manageKeys` and `Manage keys` must be as forbidden as `manage_keys`. */
const comparableAction = memoize((action) => toPlainCaseless(action).replace(/[^\p{L}\p{N}]/gu, ''));

function rank(risk: Risk): number {
  return RISKS.indexOf(risk);
}
