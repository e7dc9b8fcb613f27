import * as z from 'zod/mini';
import { isTimeZone } from '../../base/time';
import { dayCount, enumIgnoringCase, textThat } from '../../base/validation';
import { WRITE_MODES } from './route';

/** The risks, from lowest to highest. A `forbidden` action may be done only by a person. */
export const RISKS = ['low', 'medium', 'high', 'forbidden'] as const;
export type Risk = (typeof RISKS)[number];

/** The kinds of decision that an agent may be allowed to relay from the person. */
const RELAY_KINDS = ['proposal', 'job', 'handoff', 'fold'] as const;
export type RelayKind = (typeof RELAY_KINDS)[number];

/** The freshness gate's statuses, from best to worst. */
export const GATE_STATUSES = ['OK', 'WARN', 'WARN_HIGH'] as const;
export type GateStatus = (typeof GATE_STATUSES)[number];

const freshnessLimits = {
  maxAgeDays: z.optional(dayCount),
  maxWaitHours: z.optional(z.number().check(z.positive())),
};

/**
 * The gate status from which jobs of some risk are held. It can only be stricter than the default, and low risk is
 * never held.
 */
const heldFrom = z.optional(z.enum(['WARN', 'WARN_HIGH']));

/** The settings that both programs share: `policy` in the route map. */
export const policySchema = z.looseObject({
  /** How routes that are given as a bare path may be written. It keeps a flat map flat for the scripts that read it. */
  write: z.optional(z.record(z.string(), enumIgnoringCase(WRITE_MODES))),
  timezone: z.optional(textThat(isTimeZone, 'timeZone')),
  staleAfterDays: z.optional(dayCount),
  maxPendingProposals: z.optional(z.int().check(z.positive())),
  leaseMinutes: z.optional(z.number().check(z.positive())),
  relay: z.optional(z.record(z.string(), z.array(z.enum(RELAY_KINDS)))),
  maxCanonicalKilobytes: z.optional(z.number().check(z.positive())),
  freshness: z.optional(
    z.looseObject({
      ...freshnessLimits,
      domains: z.optional(z.record(z.string(), z.looseObject(freshnessLimits))),
      hold: z.optional(z.looseObject({ medium: heldFrom, high: heldFrom })),
    }),
  ),
  tidy: z.optional(z.boolean()),
  history: z.optional(
    z.looseObject({ days: z.optional(dayCount), megabytes: z.optional(z.number().check(z.positive())) }),
  ),
  hotMemoryCharacters: z.optional(z.int().check(z.positive())),
  noise: z.optional(z.array(z.string())),
  approval: z.optional(z.looseObject({ medium: z.optional(z.enum(['ask', 'auto'])) })),
  actions: z.optional(z.record(z.string(), z.enum(RISKS))),
});

export type Policy = z.output<typeof policySchema>;
