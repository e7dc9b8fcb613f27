import * as z from 'zod/mini';
import { handoffSchema } from '../../../../src/core/review/handoffs/handoff';
import {
  archiveHandoff,
  foldHandoff,
  mendHandoff,
  reviewHandoff,
  submitHandoff,
} from '../../../../src/core/review/handoffs/operations';
import { recordReply } from '../reply';
import { defineTool } from '../tool';
import { actionFields, described, optionalTexts } from '../tool-input';

export const handoffTool = defineTool({
  name: 'handoff',
  description:
    'End work that changed something by submitting summary, changes, verification and rollback. Its facts count only once the person accepts them.',
  readOnly: false,
  onlyAdds: true,
  input: z.object({
    action: z.optional(
      described(
        z.enum(['submit', 'mend', 'review', 'fold', 'archive']),
        'Default submit; the others take id',
      ),
    ),
    ...actionFields(mendHandoff.input, { id: '' }),
    ...actionFields(handoffSchema, {
      summary: '',
      changes: '',
      verification: 'What you checked',
      rollback: 'How to undo it',
      domains: '',
    }),
    facts: optionalTexts('Each "key = value (source: Note.md)"'),
    ...actionFields(handoffSchema, { risks: '', job: '' }),
    ...actionFields(reviewHandoff.input, { comment: '' }),
  }),
  run: async (call, { action = 'submit', id, comment, facts, ...fields }) => {
    if (action === 'review') return recordReply(await call.perform(reviewHandoff, { id, comment }));
    if (action === 'archive') return recordReply(await call.perform(archiveHandoff, { id, comment }));
    if (action === 'fold') {
      const { status, proposal, link, message } = await call.perform(foldHandoff, { id });
      return { json: { id, status, proposal, link, message } };
    }
    const handoff = { tool: call.agent, ...fields, facts: facts?.map(factIn) };
    if (action === 'mend')
      return recordReply(await call.perform(mendHandoff, { id, handoff: { ...handoff, tool: undefined } }));
    const record = await call.perform(submitHandoff, { handoff });
    return { ...recordReply(record), isError: record.status === 'untriaged' };
  },
});

/**
 * A flat schema cannot hold objects, so facts come as lines. One without a source is passed on for the core to parse.
 */
function factIn(line: string): string | Record<string, string | undefined> {
  const text = line.trim();
  const [, key, value, source] = (text.endsWith(')') && /^([^=]+)=(.+)\(source:(.+)\)$/is.exec(text)) || [];
  return key ? { key: key.trim(), value: value?.trim(), source_path: source?.trim() } : line;
}
