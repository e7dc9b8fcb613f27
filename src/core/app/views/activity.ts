import * as z from 'zod/mini';
import { addTo } from '../../base/groups';
import { compareText } from '../../base/paths';
import { dayAfter, startOfDayIn } from '../../base/time';
import { today } from '../../vault/config/daily-notes';
import { defineOperation } from '../../vault/operation';
import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';

const DAYS = 7;

export type Activity = Awaited<ReturnType<typeof showActivity.run>>;

/** What each agent, and the person, has logged this week. The busiest comes first. */
export const showActivity = defineOperation({
  name: 'activity',
  access: 'read',
  input: z.object({}),
  run: async (context) => {
    const days = Array.from({ length: DAYS }, (_, at) => dayAfter(today(context), at + 1 - DAYS));
    const starts = days.map((day) => startOfDayIn(day, context.control.policy.timezone));
    const byAgent = new Map<string, LogEntry[]>();
    for (const entry of (await readLog(context, { since: days[0], limit: Infinity })).entries)
      if (!entry.source) addTo(byAgent, entry.agent, entry);

    const agents = [...byAgent].map(([agent, entries]) => {
      const countOf = (action: string) => entries.filter((entry) => entry.action === action).length;
      const times = entries.map(({ at }) => Date.parse(at));
      return {
        agent,
        entries: entries.length,
        perDay: starts.map(
          (start, at) => times.filter((time) => time >= start && time < (starts[at + 1] ?? Infinity)).length,
        ),
        writes: countOf('write'),
        proposals: countOf('proposal.propose'),
        refusals: countOf('refused'),
        lastAt: entries[0]?.at ?? '',
      };
    });
    return { days, agents: agents.sort((a, b) => b.entries - a.entries || compareText(a.agent, b.agent)) };
  },
});
