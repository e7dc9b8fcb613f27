import * as z from 'zod/mini';
import { plainText } from '../assistant/daily/plain-text';
import { scheduleIn, tasksIn, type Bullet } from '../assistant/daily/read-day';
import { SignoffError } from '../base/errors';
import { redact } from '../base/secrets/redact';
import { shorten } from '../base/text/inert';
import { calendarDay } from '../base/validation';
import { loadRecords } from '../records/load-records';
import { dailyNotePath, today } from '../vault/config/daily-notes';
import type { Context } from '../vault/context';
import { linkTo, recordLinker } from '../vault/link-to';
import { defineOperation } from '../vault/operation';
import { checkExclusionsKnown } from '../vault/search/access';
import { overviewOf, type Overview } from './views/overview';
import { concernLines } from './changes/concern-lines';
import { linkToSet } from './changes/set-json';

/** A message for a chat app, in plain text, from the day's note as the person left it. */
export const showBrief = defineOperation({
  name: 'daily.brief',
  access: 'read',
  input: z.object({ day: z.optional(calendarDay) }),
  run: async (context, { day = today(context) }) => {
    const { files, control, dayNames } = context;
    const { path } = await files.locate(dailyNotePath(context, day));
    checkExclusionsKnown(context, path);
    if (control.isExcluded(path))
      throw new SignoffError('refused', (t) => t.input.inFile(path, t.rights.excluded));
    const stored = await files.read(path);
    const note = redact(stored ?? '');
    const { bullets: tasks, overdue } = tasksIn(note, day);
    const schedule = scheduleIn(note);
    const { waiting, failing } = await needsIn(
      context,
      await overviewOf(context, await loadRecords(context)),
    );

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

async function needsIn(
  context: Context,
  { inbox, openSets, alarms, problem, deadRules, unreadable }: Overview,
) {
  const linkToRecord = await recordLinker(context);
  const bullet = (text: string, path: string, link = linkTo(context, path)): Bullet => ({
    text: `${shorten(plainText(redact(text)), 160)}\n  ${link}`,
  });
  return {
    waiting: inbox.map(({ rows: [{ id, kind, risk, agent, title, path }, ...others] }) => {
      const about = [risk && `${risk} risk`, agent, others.length > 0 && `with ${others.length} more`];
      return bullet(
        `${shorten(title, 100)} (${[kind, ...about].filter(Boolean).join(', ')})`,
        path,
        linkToRecord({ id, path }),
      );
    }),
    failing: [
      ...openSets.map(({ set, files }) => {
        const concerns = concernLines(context.t, files).map(({ text }) => text);
        return bullet(
          `${set.actor?.by ?? context.t.history.outside}: ${concerns.join('. ')}`,
          '',
          linkToSet(context, set),
        );
      }),
      ...[problem ?? [], deadRules, unreadable].flat().map(({ message, path }) => bullet(message, path)),
      ...alarms.map(({ name, reason, path }) => bullet(`${name}: ${reason}`, path)),
    ],
  };
}

/** Telegram's message limit in UTF-16 units, less one for the line ending that the command prints. */
const MAX_LENGTH = 4095;
/** More bullets than this could never fit in one message. */
const MAX_BULLETS = 1000;

interface BriefPart {
  readonly title: string;
  readonly bullets: readonly Bullet[];
}

/** Shortens a message by dropping bullets from the end of its longest part. `more` says where to find the rest. */
function fitMessage(
  head: string,
  parts: readonly BriefPart[],
  more: string,
): { text: string; leftOut: number } {
  const shown = parts
    .filter(({ bullets }) => bullets.length > 0)
    .map((part) => {
      const count = Math.min(part.bullets.length, MAX_BULLETS);
      return { part, count, text: partText(part, count) };
    });
  for (;;) {
    const leftOut = shown.reduce((sum, { part, count }) => sum + part.bullets.length - count, 0);
    const text = [head, ...shown.map((each) => each.text), ...(leftOut > 0 ? [more] : [])].join('\n\n');
    const [longest] = shown.filter(({ count }) => count > 0).sort((a, b) => b.text.length - a.text.length);
    if (text.length <= MAX_LENGTH || !longest) return { text: text.slice(0, MAX_LENGTH), leftOut };
    longest.text = partText(longest.part, --longest.count);
  }
}

function partText({ title, bullets }: BriefPart, count: number): string {
  const lines = bullets
    .slice(0, count)
    .flatMap(({ text, group }, at) => [
      ...(group && group !== bullets[at - 1]?.group ? [`${group}:`] : []),
      `• ${text}`,
    ]);
  return [title, ...lines, ...(count < bullets.length ? [`… and ${bullets.length - count} more`] : [])].join(
    '\n',
  );
}
