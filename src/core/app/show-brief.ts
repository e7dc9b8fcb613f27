import * as z from 'zod/mini';
import { fitMessage } from '../assistant/daily/brief/fit-message';
import { scheduleIn, tasksIn, type Bullet } from '../assistant/daily/brief/read-day';
import { plainText } from '../assistant/daily/plain-text';
import { SignoffError } from '../base/errors';
import { redact } from '../base/secrets/redact';
import { shorten } from '../base/text/inert';
import { calendarDay } from '../base/validation';
import { loadRecords } from '../records/load-records';
import { dailyNotePath, today } from '../vault/config/daily-notes';
import type { Context } from '../vault/context';
import { linkTo } from '../vault/link-to';
import { defineOperation } from '../vault/operation';
import { overviewOf, type Overview } from './views/overview';

/** A message for a chat app, in plain text, from the day's note as the person left it. */
export const showBrief = defineOperation({
  name: 'daily.brief',
  access: 'read',
  input: z.object({ day: z.optional(calendarDay) }),
  run: async (context, { day = today(context) }) => {
    const { files, control, dayNames } = context;
    const { path } = await files.locate(dailyNotePath(context, day));
    if (control.isExcluded(path))
      throw new SignoffError('refused', (t) => t.input.inFile(path, t.rights.excluded));
    const stored = await files.read(path);
    const note = redact(stored ?? '');
    const { bullets: tasks, overdue } = tasksIn(note, day);
    const schedule = scheduleIn(note);
    const { waiting, failing } = needsIn(context, await overviewOf(context, await loadRecords(context)));

    const isFree = tasks.length + schedule.length === 0;
    const summary =
      stored === null ? 'There is no note for this day yet.' : 'No open tasks, and nothing scheduled.';
    const head = dayNames.format(day, 'dddd, D MMMM YYYY') + (isFree ? `\n${summary}` : '');
    const parts = [
      { title: `Tasks (${tasks.length} open, ${overdue} overdue)`, bullets: tasks },
      { title: 'Schedule', bullets: schedule },
      { title: `Awaiting your sign-off (${waiting.length})`, bullets: waiting },
      { title: `Needs a look (${failing.length})`, bullets: failing },
    ];
    return {
      ...fitMessage(head, parts, `The rest is in Obsidian: ${linkTo(context, path)}`),
      path,
      quiet: parts.every(({ bullets }) => bullets.length === 0),
    };
  },
});

function needsIn(context: Context, { inbox, alarms, problem }: Overview) {
  const bullet = (text: string, path: string): Bullet => ({
    text: `${shorten(plainText(redact(text)), 160)}\n  ${linkTo(context, path)}`,
  });
  return {
    waiting: inbox.map(({ rows: [{ kind, risk, agent, title, path }, ...others] }) => {
      const about = [risk && `${risk} risk`, agent, others.length > 0 && `with ${others.length} more`];
      return bullet(`${shorten(title, 100)} (${[kind, ...about].filter(Boolean).join(', ')})`, path);
    }),
    failing: [
      ...(problem ? [bullet(problem.message, problem.path)] : []),
      ...alarms.map(({ name, reason, path }) => bullet(`${name}: ${reason}`, path)),
    ],
  };
}
