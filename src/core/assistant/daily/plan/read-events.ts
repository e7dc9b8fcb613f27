import * as z from 'zod/mini';
import { causeOf } from '../../../base/errors';
import { compareText } from '../../../base/paths';
import { toComposed } from '../../../base/text/normalize';
import { escapeRegExp } from '../../../base/text/patterns';
import { dayAfter, isDay } from '../../../base/time';
import type { Context } from '../../../vault/context';
import { hourAndMinute } from '../clock-time';
import { asData, idsByName, type PlanItem } from './item';
import {
  anyId,
  apiFlag,
  badInput,
  hasNextPage,
  pagingRemarks,
  readMember,
  readPages,
  someText,
  type ApiPage,
} from './pages';
import { readTime } from './read-time';

export const ALL_DAY = 'All day:';

const time = z.nullish(
  z.union([z.string(), z.object({ date: someText, dateTime: someText, timeZone: someText })]),
);

/** An event in Google Calendar's format or the plain one. For a cancelled event, Google guarantees only the id. */
const eventSchema = z.object({
  id: z.nullish(anyId),
  title: someText,
  summary: someText,
  location: someText,
  start: time,
  end: time,
  status: someText,
  cancelled: apiFlag,
  eventType: someText,
  recurrence: z.nullish(z.array(z.unknown())),
  attendees: z.catch(z.array(z.object({ self: apiFlag, responseStatus: someText })), []),
});
type CalendarEvent = z.output<typeof eventSchema>;

/** Reads events, sorted by time. `wholeCalendars` are the calendars whose last page was included. */
export function readEvents(context: Context, day: string, text: string) {
  const pages = readPages('events', text);
  const isNoise = matchNoise(context.control.policy.noise ?? []);
  const idFor = idsByName();
  const given = pages.flatMap((page) => page.members.map((member) => ({ member, group: calendarOf(page) })));

  const events = given.map(({ member, group }, at) => {
    const event = readMember('events', eventSchema, member, at);
    const name = event.summary ?? event.title ?? '';
    const ended = endOf(event);
    const { slot, off } =
      ended && !event.start
        ? { slot: '', off: ended }
        : slotOn(context, `events, item ${at + 1}`, day, event);
    const title = asData(name) || 'Busy';
    const item: PlanItem = {
      id: event.id ?? '',
      title,
      slot,
      group,
      off: ended ?? off,
      details: [asData(event.location ?? '')],
    };
    return {
      item,
      isSeries: Boolean(event.recurrence?.length),
      isNoise: event.eventType === 'workingLocation' || isNoise(name),
    };
  });
  // This day's events come first, so that an event of the same name on another day does not take their id.
  const items = events
    .map(({ item, isNoise }) => ({ ...item, isNoise }))
    .sort((a, b) => Number(!a.slot) - Number(!b.slot) || compareSlots(a.slot, b.slot))
    .map((item) => ({ ...item, id: item.id || idFor(item.title) }));

  const lastPages = new Map(pages.map((page) => [calendarOf(page), page]));
  const series = events.some(({ isSeries }) => isSeries)
    ? ['A recurring event came as its whole series, so it may be missing. Fetch with singleEvents=true.']
    : [];
  return {
    items: items.filter(({ isNoise }) => !isNoise),
    noise: items.filter(({ isNoise }) => isNoise),
    wholeCalendars: [...lastPages].flatMap(([calendar, page]) =>
      calendar && !hasNextPage(page) ? calendar : [],
    ),
    remarks: [...pagingRemarks('events', pages), ...series],
  };
}

/** Orders time slots, with all-day events first. */
export function compareSlots(a: string, b: string): number {
  return Number(b === ALL_DAY) - Number(a === ALL_DAY) || compareText(a, b);
}

function calendarOf({ envelope: { kind, summary } }: ApiPage): string | undefined {
  return kind === 'calendar#events' && typeof summary === 'string' ? summary : undefined;
}

function endOf({ status, cancelled, attendees }: CalendarEvent): string | undefined {
  if (status === 'cancelled' || cancelled) return 'Cancelled';
  return attendees.some(({ self, responseStatus }) => self && responseStatus === 'declined')
    ? 'Declined'
    : undefined;
}

/** The part of an event that falls on the day. The end is exclusive, even when it is a whole date. */
function slotOn(
  context: Context,
  where: string,
  day: string,
  event: CalendarEvent,
): Pick<PlanItem, 'slot' | 'off'> {
  const [start, end] = [event.start, event.end].map((each) => {
    const { dateTime, date, timeZone } = typeof each === 'string' ? { dateTime: each } : (each ?? {});
    const text = dateTime ?? date;
    return text ? readTime(context, where, day, text, timeZone) : undefined;
  });
  if (!start) throw badInput(where, 'An event needs a "start".');
  const midnight = (date: string) => (isDay(date) ? `${date}T00:00` : date);
  const [from, dawn, dusk] = [midnight(start), midnight(day), midnight(dayAfter(day, 1))];
  const unstated = isDay(start) ? midnight(dayAfter(start, 1)) : from;
  // `22:00` to `01:00` ends on the next day.
  const isOvernight =
    typeof event.end === 'string' && event.end.length <= 5 && end !== undefined && end < from;
  const to = isOvernight ? dusk : end && midnight(end) > from ? midnight(end) : unstated;

  if (from >= dusk || (from < dawn && to <= dawn)) return { slot: '', off: `Moved to ${start.slice(0, 10)}` };
  if (from <= dawn && to >= dusk) return { slot: ALL_DAY };
  const first = hourAndMinute(from < dawn ? dawn : from);
  return { slot: to === from ? first : `${first} - ${to >= dusk ? '24:00' : hourAndMinute(to)}` };
}

/** A pattern is part of a title, with `*` for anything, or a regular expression between slashes. Case is ignored. */
function matchNoise(patterns: readonly string[]): (title: string) => boolean {
  const expressions = patterns
    .filter((pattern) => pattern.trim() !== '')
    .map((pattern) => {
      const text = toComposed(pattern);
      const source =
        /^\/(.+)\/i?$/.exec(text)?.[1] ?? text.split('*').filter(Boolean).map(escapeRegExp).join('.*');
      try {
        return new RegExp(source, 'i');
      } catch (error) {
        throw badInput('policy.noise', causeOf(error));
      }
    });
  return (title) => expressions.some((expression) => expression.test(toComposed(title)));
}
