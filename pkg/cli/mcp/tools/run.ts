import * as z from 'zod/mini';
import { REPORTED_OUTCOMES } from '../../../../src/core/monitoring/schedules/runs/operations';
import { pageOf } from '../reply';
import { defineTool, type HostOperations } from '../tool';
import { actionFields, toolFields } from '../tool-input';

export const runTool = ({ runs: { start, finish } }: HostOperations) =>
  defineTool({
    name: 'run',
    description:
      'In a scheduled job: start, pass the id as run with each write, then end with ok, quiet (nothing to do) or failed.',
    readOnly: false,
    input: z.object({
      ...toolFields(start.input, { name: "The schedule's" }),
      status: z.enum(['start', ...REPORTED_OUTCOMES]),
      ...actionFields(finish.input, { summary: '' }),
    }),
    run: async (call, { name, status, summary }) => {
      if (status === 'start') return { json: await call.perform(start, { name }) };
      const { id, state, reason, unlogged = [] } = await call.perform(finish, { name, status, summary });
      return { json: { id, state, reason, unlogged: pageOf(unlogged).items } };
    },
  });
