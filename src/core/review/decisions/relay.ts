import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { normalizeAgentName, PERSON, UNKNOWN_AGENT } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { textThat } from '../../base/validation';
import { isWithin } from '../../base/vault/paths';
import { hashAsShown } from '../../records/common-json';
import { getRecord } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import type { RelayKind } from '../../vault/config/policy';
import { isControlFile } from '../../vault/config/write-rule';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { jobOf } from '../jobs/contract';
import { assess, isRelayable } from '../jobs/risk';
import { changeOf } from '../proposals/change';
import { previewProposal } from '../proposals/preview';
import { decisionFields, makeDecision } from './decision';

export const RELAYED_DECISIONS = ['approve', 'reject', 'defer'] as const;

/** What `policy.relay` lets the caller pass on. A name covers its profiles. */
export function relayKindsOf({ control, caller }: Context): RelayKind[] {
  if (caller === UNKNOWN_AGENT) return [];
  return Object.entries(control.policy.relay ?? {}).flatMap(([name, kinds]) =>
    name.trim() !== '' && isWithin(caller, normalizeAgentName(name)) ? kinds : [],
  );
}

/** A decision that the person gave in a chat. `hash` is that of the record as the agent showed it to them. */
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
  run: async (context, { id, decision, hash, ...details }) => {
    if (relayKindsOf(context).length === 0)
      throw new SignoffError('refused', (t) => t.records.noRelay(context.caller));
    const record = await getRecord(context, id);
    const objection = await objectionTo(record, context);
    if (objection) throw new SignoffError('refused', (t) => t.records.notRelayed(id, objection(t)));
    if (!hashAsShown(record).startsWith(hash.toLowerCase()))
      throw new SignoffError('conflict', (t) => t.records.otherHash(id));
    return makeDecision({ ...context, caller: PERSON, relayedBy: context.caller }, record, decision, details);
  },
});

async function objectionTo(record: SignoffRecord, context: Context): Promise<Phrase | undefined> {
  const { control, caller } = context;
  const { type, payload, integrityProblem } = record;
  const change = type.kind === 'proposal' ? changeOf(payload) : undefined;
  const kind = change?.fold ? 'fold' : type.kind;
  if (!relayKindsOf(context).includes(kind)) return (t) => t.records.relayLimits.kind(caller, kind);
  if (integrityProblem) return (t) => t.records.relayLimits.doubt;
  if (kind === 'job' && !isRelayable(assess(jobOf(payload).contract, control.policy)))
    return (t) => t.records.relayLimits.risk;
  if (!change) return undefined;
  if (kind !== 'fold' && isControlFile(control, change.path)) return (t) => t.records.relayLimits.controlFile;
  const [warning] = (await previewProposal(context, record)).warnings;
  return warning === undefined ? undefined : () => warning;
}
