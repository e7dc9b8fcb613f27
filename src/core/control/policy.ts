import * as z from 'zod/mini';
import { isTimeZone } from '../text/time';
import { dayCount, textThat } from '../validation';

/** In rising order. A `forbidden` action is one that a person does, never an agent. */
export const RISKS = ['low', 'medium', 'high', 'forbidden'] as const;
export type Risk = (typeof RISKS)[number];

/** The settings that both programs share: `policy` in the route map. */
export const policySchema = z.looseObject({
  timezone: z.optional(textThat(isTimeZone, 'timeZone')),
  staleAfterDays: z.optional(dayCount),
  maxPendingProposals: z.optional(z.int().check(z.positive())),
  approval: z.optional(z.looseObject({ medium: z.optional(z.enum(['ask', 'auto'])) })),
  actions: z.optional(z.record(z.string(), z.enum(RISKS))),
});

export type Policy = z.output<typeof policySchema>;
