import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { normalizeAgentName, PERSON, UNKNOWN_AGENT } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { isWithin } from '../../base/paths';
import { textThat } from '../../base/validation';
import { hashAsShown } from '../../records/common-json';
import { getRecord } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import type { RelayKind } from '../../vault/config/policy';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { decisionFields, makeDecision } from './decision';

const RELAYED_DECISIONS = ['approve', 'reject', 'defer'] as const;

/** The kinds of decision that `policy.relay` lets the caller relay. An agent's name also covers its profiles. */
export function relayKindsOf({ control, caller }: Context): RelayKind[] {
  if (caller === UNKNOWN_AGENT) return [];
  return Object.entries(control.policy.relay ?? {}).flatMap(([name, kinds]) =>
    name.trim() !== '' && isWithin(caller, normalizeAgentName(name)) ? kinds : [],
  );
}

/** Records a decision that the person gave in a chat. `hash` identifies the record as the agent showed it to them. */
export const relayDecision = defineOperation({
  name: 'record.relay',
  access: 'write',
  input: z.object({
    id: decisionFields.id,
    reason: decisionFields.reason,
    until: decisionFields.until,
    decision: z.enum(RELAYED_DECISIONS),
    hash: textThat((text) => /^[0-9a-f]{12,64}$/i.test(text), 'recordHash'),
  }),
  run: async (context, { id, hash, ...input }) => {
    if (relayKindsOf(context).length === 0)
      throw new SignoffError('refused', (t) => t.records.noRelay(context.caller));
    const record = await getRecord(context, id);
    const objection = await objectionTo(record, context);
    if (objection) throw new SignoffError('refused', (t) => t.records.notRelayed(id, objection(t)));
    if (!hashAsShown(record).startsWith(hash.toLowerCase()))
      throw new SignoffError('conflict', (t) => t.records.otherHash(id));
    return makeDecision({ ...context, caller: PERSON, relayedBy: context.caller }, record, input);
  },
});

async function objectionTo(record: SignoffRecord, context: Context): Promise<Phrase | undefined> {
  const { relay } = record.type;
  const kind = relay.kindOf(record);
  if (!relayKindsOf(context).includes(kind)) return (t) => t.records.relayLimits.kind(context.caller, kind);
  if (record.integrityProblem) return (t) => t.records.relayLimits.doubt;
  return relay.objection?.(record, context);
}
