import * as z from 'zod/mini';
import { SignoffError } from '../../../base/errors';
import { runScope } from '../../../monitoring/schedules/allowed-paths';
import { today } from '../../../vault/config/daily-notes';
import { defineOperation } from '../../../vault/operation';
import { hourAndMinute, wallTime } from '../clock-time';
import { dayFields } from '../operations';
import { linesUnder } from '../sections';
import { loadDay, writeDay } from '../write-day';
import { plannedIn, updatesIn, vanished } from './compare';
import { calendarCode, linesOnceWritten } from './marks';
import { eventLine, offLine, startIn, taskLines } from './plan-lines';
import { readEvents } from './read-events';
import { readTasks } from './read-tasks';

const json = z.optional(z.string());

/**
 * Plans a day from tasks and events. It only adds lines, so it works in an `append` route and keeps the person's edits.
 */
export const planDay = defineOperation({
  name: 'daily.plan',
  access: 'write',
  input: z.object({ tasks: json, projects: json, events: json, ...dayFields }),
  run: async (context, { day = today(context), run, ...given }) => {
    if (given.tasks === undefined && given.events === undefined)
      throw new SignoffError('invalid-input', () => 'Give tasks, events or both, as JSON.');
    const tasks = readTasks(context, day, given.tasks ?? '[]', given.projects);
    const events = readEvents(context, day, given.events ?? '[]');
    const note = await loadDay(context, day);
    const planned = plannedIn(note.text, await linesOnceWritten(context, note));

    const taskNews = updatesIn('t', tasks.items, planned);
    const eventNews = updatesIn('e', events.items, planned);
    // Google omits deleted and moved events, but a fetch that starts now also omits past ones, so those do not count.
    const now = wallTime(context);
    const isToCome = (line: string) =>
      day === today(context) ? (startIn(line) ?? '24:00') > hourAndMinute(now) : day > now;
    const gone = vanished(
      events.wholeCalendars.map(calendarCode),
      [...events.items, ...events.noise],
      planned,
    ).filter(({ earlier }) => isToCome(earlier.text));
    const additions = Object.entries({
      Tasks: taskLines(taskNews, linesUnder(note.text, 'Tasks')),
      Schedule: [
        ...eventNews.map(eventLine),
        ...gone.map(({ earlier, mark }) => offLine('No longer in the calendar', earlier, mark)),
      ],
    }).flatMap(([section, lines]) => (lines.length > 0 ? { section, text: lines.join('\n') } : []));

    const added = [...taskNews, ...eventNews].filter(({ earlier }) => !earlier).length;
    const changed = taskNews.length + eventNews.length + gone.length - added;
    const reason = `Planned the day: ${added} new, ${changed} changed`;
    const result = await writeDay(context, note, additions, { reason, run: runScope(context, run) });
    const others = result.outcome === 'proposed' ? result.ids.slice(0, -1) : [];
    return {
      ...result,
      added,
      changed,
      noise: events.noise.filter(({ off }) => !off).length,
      warnings: [
        ...tasks.remarks,
        ...events.remarks,
        ...others.map((id) => `The tasks await sign-off too, as ${id}.`),
      ],
    };
  },
});
