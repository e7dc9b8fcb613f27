import * as z from 'zod/mini';
import { comparableName } from '../../base/text/normalize';
import { filledText } from '../../base/validation';
import { checkRulesKnown } from '../../vault/config/find-route-map';
import { RISKS, type GateStatus, type Policy, type Risk } from '../../vault/config/policy';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { gateLevelOf, rateDomains, worstOf, type DomainRating } from './rate-domains';

export interface GateQuestion {
  readonly domains?: readonly string[];
  readonly risk: Risk;
}

export interface Gate {
  /** Whether a job of that risk cannot be claimed. */
  readonly holds: boolean;
  readonly status: GateStatus;
  /** The domains that the job was judged on. */
  readonly domains: readonly DomainRating[];
}

export async function gateFor(context: Context, question: GateQuestion): Promise<Gate> {
  return judgeGate(await rateDomains(context), question, context.control.policy);
}

/**
 * Judges a job against ratings that were already computed. A job with no known domain is judged on all domains, its own
 * first, so that a misspelt or invented domain cannot get it past the gate.
 */
export function judgeGate(all: readonly DomainRating[], question: GateQuestion, policy: Policy): Gate {
  const asked = new Set(question.domains?.map(comparableName));
  const own = all.filter(({ domain }) => asked.has(comparableName(domain)));
  const others = own.some(({ known }) => known) ? all.filter(({ bearsOnAll }) => bearsOnAll) : all;
  const domains = [...new Set([...own, ...others])];
  const status = worstOf(domains);
  const from = holdsFrom(question.risk, policy);
  return {
    holds: from !== undefined && gateLevelOf({ status }) >= gateLevelOf({ status: from }),
    status,
    domains,
  };
}

/** The mildest status at which this risk is held. A higher risk is always held when a lower risk is. */
function holdsFrom(risk: Risk, { freshness }: Policy): GateStatus | undefined {
  const { medium, high = 'WARN_HIGH' } = freshness?.hold ?? {};
  if (risk === 'low') return undefined;
  return risk === 'medium' || medium === 'WARN' ? medium : high;
}

export const showGate = defineOperation({
  name: 'gate',
  access: 'read',
  input: z.object({ domains: z.optional(z.array(filledText)), risk: z.optional(z.enum(RISKS)) }),
  run: async (context, { domains = [], risk = 'high' }) => {
    checkRulesKnown(context.control);
    const gate = await gateFor(context, { domains, risk });
    const known = new Set(gate.domains.flatMap(({ domain, known }) => (known ? comparableName(domain) : [])));
    return { risk, ...gate, unknown: domains.filter((domain) => !known.has(comparableName(domain))) };
  },
});
