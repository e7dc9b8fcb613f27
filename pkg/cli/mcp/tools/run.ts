import * as z from 'zod/mini';
import {
  finishRun,
  REPORTED_OUTCOMES,
  startRun,
} from '../../../../src/core/monitoring/schedules/runs/operations';
import { pageOf } from '../reply';
import { defineTool } from '../tool';
import { actionFields, toolFields } from '../tool-input';

export const runTool = defineTool({
  name: 'run',
  description:
    'In a scheduled job: start, pass the id as run with each write, then end with ok, quiet (nothing to do) or failed.',
  readOnly: false,
  onlyAdds: true,
  input: z.object({
    ...toolFields(startRun.input, { name: "The schedule's" }),
    status: z.enum(['start', ...REPORTED_OUTCOMES]),
    ...actionFields(finishRun.input, { summary: '' }),
  }),
  run: async (call, { name, status, summary }) => {
    if (status === 'start') return { json: await call.perform(startRun, { name }) };
    const { id, state, reason, unlogged = [] } = await call.perform(finishRun, { name, status, summary });
    return { json: { id, state, reason, unlogged: pageOf(unlogged).items } };
  },
});
