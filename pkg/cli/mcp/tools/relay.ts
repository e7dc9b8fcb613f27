import * as z from 'zod/mini';
import { relayDecision, relayKindsOf } from '../../../../src/core/review/decisions/relay';
import { defineTool } from '../tool';
import { toolFields } from '../tool-input';

export const relayTool = defineTool({
  name: 'relay',
  description:
    'Pass on a decision that the person has just given you in chat, after you showed them the record. Never decide yourself.',
  readOnly: false,
  input: z.object(
    toolFields(relayDecision.input, {
      id: '',
      decision: '',
      hash: 'Of the record as you showed it',
      reason: 'Their words',
      until: 'defer: YYYY-MM-DD',
    }),
  ),
  isOffered: (context) => relayKindsOf(context).length > 0,
  run: async (call, input) => {
    const { id, status, path } = await call.perform(relayDecision, input);
    return { json: { id, status, path } };
  },
});
