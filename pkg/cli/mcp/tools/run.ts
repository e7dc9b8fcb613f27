import * as z from 'zod/mini';
import { REPORTED_OUTCOMES } from '../../../../src/core/monitoring/schedules/runs/operations';
import { described, text } from '../fields';
import { pageOf } from '../reply';
import { defineTool } from '../tool';

export const runTool = defineTool({
  name: 'run',
  description:
    'In a scheduled job: start, pass the id as run with each write, then end with ok, quiet (nothing to do) or failed.',
  readOnly: false,
  input: z.object({
    name: described(z.string(), "The schedule's"),
    status: z.enum(['start', ...REPORTED_OUTCOMES]),
    summary: text(),
  }),
  run: async (call, { name, status, summary }) => {
    if (status === 'start') return { json: await call.perform(call.runs.start, { name }) };
    const {
      id,
      state,
      reason,
      unlogged = [],
    } = await call.perform(call.runs.finish, { name, status, summary });
    return { json: { id, state, reason, unlogged: pageOf(unlogged).items } };
  },
});
