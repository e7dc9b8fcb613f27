import { comparableName } from '../../base/text/normalize';
import type { GateStatus, Policy, Risk } from '../../vault/config/policy';
import type { Context } from '../../vault/context';
import { gravityOf, rateDomains, worstOf, type DomainRating } from './rate-domains';

export interface GateQuestion {
  readonly domains?: readonly string[];
  readonly risk: Risk;
}

export interface Gate {
  /** Whether a job of that risk cannot be claimed. */
  readonly holds: boolean;
  readonly status: GateStatus;
  /** Those that it was judged on. */
  readonly domains: readonly DomainRating[];
}

export async function gateFor(context: Context, question: GateQuestion): Promise<Gate> {
  return judgeGate(await rateDomains(context), question, context.control.policy);
}

/**
 * For many jobs on one rating. A job with no known domain is judged on all, its own first, so neither a misspelt
 * domain nor one that an agent made up opens anything.
 */
export function judgeGate(all: readonly DomainRating[], question: GateQuestion, policy: Policy): Gate {
  const asked = new Set(question.domains?.map(comparableName));
  const own = all.filter(({ domain }) => asked.has(comparableName(domain)));
  const domains = own.some(({ known }) => known) ? own : [...new Set([...own, ...all])];
  const status = worstOf(domains);
  const from = holdsFrom(question.risk, policy);
  return {
    holds: from !== undefined && gravityOf({ status }) >= gravityOf({ status: from }),
    status,
    domains,
  };
}

/** A higher risk is held wherever a lower one is. */
function holdsFrom(risk: Risk, { freshness }: Policy): GateStatus | undefined {
  const { medium, high = 'WARN_HIGH' } = freshness?.hold ?? {};
  if (risk === 'low') return undefined;
  return risk === 'medium' || medium === 'WARN' ? medium : high;
}
