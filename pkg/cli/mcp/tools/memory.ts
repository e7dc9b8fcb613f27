import * as z from 'zod/mini';
import { writeHealthReport } from '../../../../src/core/app/health/health-report';
import { showBrief } from '../../../../src/core/app/show-brief';
import { addToDaily, openDaily } from '../../../../src/core/assistant/daily/operations';
import { planDay } from '../../../../src/core/assistant/daily/plan/plan-day';
import { filterSeen } from '../../../../src/core/assistant/feeds/seen';
import { KINDS, remember, type Promoted } from '../../../../src/core/assistant/memory/operations';
import { SignoffError } from '../../../../src/core/base/errors';
import { shorten } from '../../../../src/core/base/text/inert';
import { pageOf, REPLY_CHARACTERS } from '../reply';
import { defineTool, type ToolCall } from '../tool';
import { actionFields, optionalText } from '../tool-input';

/** For the lists of a reply, beside its other fields. */
const ROOM = REPLY_CHARACTERS * 0.9;

const input = z.object({
  action: z.enum(['daily', 'add', 'plan', 'brief', 'remember', 'usage', 'promote', 'seen', 'report']),
  ...actionFields(addToDaily.input, { text: '', section: 'add: default Log', day: 'Default today' }),
  ...actionFields(planDay.input, {
    tasks: 'JSON from Todoist, or [{title, project, priority, due}]',
    projects: 'JSON from Todoist',
    events: 'JSON from Google Calendar, or [{title, start, end}]',
  }),
  kind: z.optional(z.enum([...KINDS, 'other'])),
  ...actionFields(remember.input, { title: '' }),
  ...actionFields(filterSeen.input, { items: 'promote: ids from usage; seen: URLs or ids' }),
  target: optionalText('promote: to where; seen: where to look'),
  ...actionFields(filterSeen.input, { days: '' }),
  ...actionFields(remember.input, { run: '' }),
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
      // Ignoring `day` would file yesterday's event under today.
      if (day !== undefined && kind === 'event')
        throw new SignoffError(
          'invalid-input',
          () => 'remember takes no day. For an event of another day, use add.',
        );
      return call.perform(remember, { text: words, kind, title, run });
    case 'usage':
      return usage(call);
    case 'promote':
      return promotedReply(
        await call.perform(call.memory.promote, { entries: needed('items', items), to: target, run }),
      );
    case 'seen':
      return seenReply(await call.perform(filterSeen, { items, in: needed('target', target), days }));
    case 'report':
      return call.perform(writeHealthReport, { run });
  }
}

/** Checked here, since the operation's error would use its own name for the field, and not this tool's. */
function needed<Value>(name: string, value: Value | undefined): Value {
  if (value === undefined) throw new SignoffError('invalid-input', (t) => t.input.required(name));
  return value;
}

/** The longest-unchanged entries come first, and those are the ones to promote. */
async function usage(call: ToolCall) {
  const { stores, problems } = await call.perform(call.memory.usage, {});
  const brief = stores.map((store) => {
    const entries = store.entries.map((entry) => ({ ...entry, text: shorten(entry.text, 160) }));
    const { items, total } = pageOf(entries, 0, ROOM / stores.length);
    return { ...store, entries: items, total };
  });
  return { stores: brief, problems };
}

/** What is new comes first, since that is what was asked. */
function seenReply(all: { unseen: string[]; seen: string[] }) {
  const { items } = pageOf([...all.unseen, ...all.seen], 0, ROOM, Infinity);
  const [unseen, seen] = [items.slice(0, all.unseen.length), items.slice(all.unseen.length)];
  const [moreUnseen, moreSeen] = [all.unseen.length - unseen.length, all.seen.length - seen.length];
  if (moreUnseen + moreSeen === 0) return all;
  const advice = moreUnseen > 0 ? ' For the rest, send the items after the last unseen one.' : '';
  return { unseen, seen, message: `Not listed: ${moreUnseen} unseen, ${moreSeen} seen.${advice}` };
}

function promotedReply(result: Promoted): Promoted {
  const { items: remove, total } = pageOf(result.remove, 0, ROOM, Infinity);
  if (remove.length === total) return result;
  const rest = `${total - remove.length} more were copied: once these are removed, promote those again to get their text.`;
  return { ...result, remove, message: `${result.message} ${rest}` };
}
