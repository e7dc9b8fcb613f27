import * as z from 'zod/mini';
import { relayDecision, RELAYED_DECISIONS, relayKindsOf } from '../../../../src/core/review/decisions/relay';
import { described, text } from '../fields';
import { defineTool } from '../tool';

export const relayTool = defineTool({
  name: 'relay',
  description:
    'Pass on a decision that the person has just given you in chat, after you showed them the record. Never decide yourself.',
  readOnly: false,
  input: z.object({
    id: z.string(),
    decision: z.enum(RELAYED_DECISIONS),
    hash: described(z.string(), 'Of the record as you showed it'),
    reason: text('Their words'),
    until: text('defer: YYYY-MM-DD'),
  }),
  isOffered: (context) => relayKindsOf(context).length > 0,
  run: async (call, input) => {
    const { id, status, path } = await call.perform(relayDecision, input);
    return { json: { id, status, path } };
  },
});
