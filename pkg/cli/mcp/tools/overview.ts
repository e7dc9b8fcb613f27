import * as z from 'zod/mini';
import { DEFAULT_BUDGET, showContext } from '../../../../src/core/app/agent-context/operations';
import { showHealth } from '../../../../src/core/app/health/show-health';
import { showStatus } from '../../../../src/core/app/views/status';
import { tally } from '../../../../src/core/base/tally';
import type { RuleName } from '../../../../src/core/health/finding';
import { pageOf, REPLY_CHARACTERS } from '../reply';
import { defineTool } from '../tool';
import { offset, optionalText, toolFields } from '../tool-input';

export const contextTool = defineTool({
  name: 'context',
  description:
    "Call this first. The vault's instructions, where you may write, the accepted facts, your open jobs, and what the person decided or undid.",
  readOnly: true,
  input: z.object(
    toolFields(showContext.input, {
      job: 'Id of a job to include in full',
      budget: `Characters, default ${DEFAULT_BUDGET}`,
    }),
  ),
  run: async (call, { job, budget = DEFAULT_BUDGET }) => ({
    text: (await call.perform(showContext, { job, budget: Math.min(budget, REPLY_CHARACTERS) })).text,
  }),
});

export const statusTool = defineTool({
  name: 'status',
  description: "What awaits the person, with links to forward to them, and the vault's size and counts.",
  readOnly: true,
  input: z.object({ offset }),
  run: async (call, input) => {
    const { needsPerson, alarms, changes, breaches, unreadable, notTakenIn, ...rest } = await call.perform(
      showStatus,
      {},
    );
    const { items, total, next } = pageOf(needsPerson, input.offset, REPLY_CHARACTERS * 0.6);
    const firstOf = (all: readonly unknown[]) => pageOf(all, 0, REPLY_CHARACTERS * 0.15).items;
    const counts = {
      totalAlarms: alarms.length,
      totalBreaches: breaches.length,
      unreadable: unreadable.length,
      notTakenIn: notTakenIn.length,
    };
    return {
      json: {
        needsPerson: items,
        total,
        next,
        alarms: firstOf(alarms),
        changes: firstOf(changes),
        breaches: firstOf(breaches),
        ...(unreadable.length > 0 && { couldNotRead: firstOf(unreadable) }),
        ...rest,
        ...counts,
      },
    };
  },
});

export const healthTool = defineTool({
  name: 'health',
  description: 'Findings such as stale or orphaned notes, broken links and secrets, with a count by rule.',
  readOnly: true,
  input: z.object({ rule: optionalText('Only this one, e.g. stale, orphan, broken-link'), offset }),
  run: async (call, input) => {
    const { notes, findings } = await call.perform(showHealth, { rule: input.rule as RuleName | undefined });
    const { items, total, next } = pageOf(
      [...findings].sort((a, b) => Number(a.minor ?? false) - Number(b.minor ?? false)),
      input.offset,
    );
    return { json: { notes, rules: tally(findings.map(({ rule }) => rule)), findings: items, total, next } };
  },
});
