import * as z from 'zod/mini';
import { oneLine, shorten } from '../../base/text/inert';
import { linesOf, openingFenceOf } from '../../base/text/lines';
import { calendarDay, filledText } from '../../base/validation';
import { readHeading } from '../../markdown/blocks/headings';
import { runScope } from '../../monitoring/schedules/allowed-paths';
import { recordId } from '../../records/record';
import { today } from '../../vault/config/daily-notes';
import { defineOperation } from '../../vault/operation';
import { noteBody } from '../memory/entry-lines';
import { hourAndMinute, wallTime } from './clock-time';
import { sectionCalled } from './sections';
import { loadDay, writeDay } from './write-day';

export const dayFields = { day: z.optional(calendarDay), run: z.optional(recordId) };

export const openDaily = defineOperation({
  name: 'daily.open',
  access: 'write',
  input: z.object(dayFields),
  run: async (context, { day = today(context), run }) =>
    writeDay(context, await loadDay(context, day), [], { run: runScope(context, run) }),
});

/** Adds Markdown text to a section of the daily note, as one list item. */
export const addToDaily = defineOperation({
  name: 'daily.add',
  access: 'write',
  input: z.object({
    text: filledText,
    section: z.optional(filledText.check(z.maxLength(200))),
    ...dayFields,
  }),
  run: async (context, { text, section: given = 'Log', day = today(context), run }) => {
    const section = readHeading(oneLine(given))?.title || oneLine(given);
    const body = text.replace(/^[-*+] +/, '');
    const kind = sectionCalled(section);
    // The current time is added only to today's note.
    const isTimed = kind === 'Log' && day === today(context) && !/^(?:\d\d?:\d\d\b|\[.\] )/.test(body);
    const box = kind === 'Tasks' && !/^\[.\] /.test(body) ? '[ ] ' : '';
    const lead = isTimed ? `${hourAndMinute(wallTime(context))} ` : box;
    const item = `- ${lead}${asOneItem(body)}`;
    const reason = `${section}: ${shorten(body, 80)}`;
    return writeDay(context, await loadDay(context, day), [{ section, text: item }], {
      reason,
      run: runScope(context, run),
    });
  },
});

/** Keeps text within one list item: later lines are indented, and a comment or fence left open is neutralised. */
function asOneItem(text: string): string {
  const lines = linesOf(noteBody(text.replace(/\r\n?/g, '\n')))
    .filter((line) => line.fence !== null || line.text.trim() !== '')
    .map((line) => line.text);
  return (openingFenceOf(lines[0] ?? '') ? ['', ...lines] : lines).join('\n\t');
}
