import * as z from 'zod/mini';
import { showBrief } from '../../../core/daily/brief/show-brief';
import { addToDaily, openDaily } from '../../../core/daily/operations';
import { planDay } from '../../../core/daily/plan/plan-day';
import { filterSeen } from '../../../core/feeds/operations';
import { KINDS, remember } from '../../../core/memory/operations';
import { writeHealthReport } from '../../../core/routines/health-report';
import { shorten } from '../../../core/text/inert';
import { count, oneOf, text, texts } from '../fields';
import { pageOf, REPLY_CHARACTERS } from '../reply';
import { defineTool, type ToolCall } from '../tool';

const input = z.object({
  action: z.enum(['daily', 'add', 'plan', 'brief', 'remember', 'usage', 'promote', 'seen', 'report']),
  text: text(),
  section: text('add: default Log'),
  day: text('Default today'),
  tasks: text('JSON from Todoist, or [{title, project, priority, due}]'),
  projects: text('JSON from Todoist'),
  events: text('JSON from Google Calendar, or [{title, start, end}]'),
  kind: oneOf([...KINDS, 'other']),
  title: text(),
  items: texts('promote: ids from usage; seen: URLs or ids'),
  target: text('promote: to where; seen: where to look'),
  days: count(),
  run: text(),
});

export const memoryTool = defineTool({
  name: 'memory',
  description:
    "daily makes the day's note; add, plan and brief (a chat message) work on it. remember files text by kind. usage lists hot memory; promote moves entries out. seen finds what recent notes lack. report writes a health report.",
  readOnly: false,
  input,
  run: async (call, sent) => ({ json: await act(call, sent) }),
});

async function act(call: ToolCall, sent: z.output<typeof input>): Promise<unknown> {
  const {
    action,
    text: words,
    section,
    day,
    tasks,
    projects,
    events,
    kind,
    title,
    items,
    target,
    days,
    run = call.run,
  } = sent;
  switch (action) {
    case 'daily':
      return call.perform(openDaily, { day, run });
    case 'add':
      return call.perform(addToDaily, { text: words, section, day, run });
    case 'plan':
      return call.perform(planDay, { tasks, projects, events, day, run });
    case 'brief':
      return call.perform(showBrief, { day });
    case 'remember':
      return call.perform(remember, { text: words, kind, title, run });
    case 'usage':
      return usage(call);
    case 'promote':
      return call.perform(call.memory.promote, { entries: items, to: target, run });
    case 'seen':
      return call.perform(filterSeen, { items, in: target, days });
    case 'report':
      return call.perform(writeHealthReport, { run });
  }
}

/** The longest-unchanged entries come first, and those are the ones to promote. */
async function usage(call: ToolCall) {
  const { stores, problems } = await call.perform(call.memory.usage, {});
  const brief = stores.map((store) => {
    const entries = store.entries.map((entry) => ({ ...entry, text: shorten(entry.text, 160) }));
    const { items, total } = pageOf(entries, 0, (REPLY_CHARACTERS * 0.9) / stores.length);
    return { ...store, entries: items, total };
  });
  return { stores: brief, problems };
}
