import { labelIn, LIST_ITEM } from '../plain-text';
import type { PlanUpdate } from './compare';
import type { PlanItem } from './item';
import { OFF, withMark, type MarkedLine, type PlanMark } from './marks';

const NO_PROJECT = 'Other';
const CHANGES = 'Changes';
const MOVED = / \((?:moved from [^()]*|moved|back on)\)$/;

/**
 * The lines for new and changed tasks. A project is a bold line, as a heading "Log" would be taken for that section.
 */
export function taskLines(news: readonly PlanUpdate[], section: readonly string[]): string[] {
  let label = section.flatMap((line) => labelIn(line) ?? []).at(-1);
  const under = (wanted: string | undefined, line: string) => {
    if (wanted === label || (wanted ?? NO_PROJECT) === label) return [line];
    label = wanted ?? NO_PROJECT;
    return ['', `**${label}**`, line];
  };
  const added = news.filter(({ earlier }) => !earlier);
  const changed = news.filter(({ earlier }) => earlier);
  return [
    ...added.flatMap(({ item, mark }) => under(item.group, withMark(`- [ ] ${titled(item)}`, mark))),
    ...changed.flatMap(({ item, mark, earlier }) => {
      const change =
        item.off ??
        (item.slot ? `Moved to ${item.slot}` : earlier?.state === OFF ? 'Back on' : 'Moved to any time');
      return under(CHANGES, withMark(`- ${change}: ${item.title}`, mark));
    }),
  ];
}

export function eventLine({ item, mark, earlier }: PlanUpdate): string {
  if (earlier && item.off) return offLine(item.off, earlier, mark);
  const from = earlier && startIn(earlier.text);
  const change = earlier?.state === OFF ? 'back on' : from ? `moved from ${from}` : 'moved';
  return withMark(`- ${item.slot} ${titled(item)}${earlier ? ` (${change})` : ''}`, mark);
}

/** The line for an event that is off. It reuses the note's text, since a cancelled event may come without a title. */
export function offLine(why: string, { text }: MarkedLine, mark: PlanMark): string {
  return withMark(`- ${why}: ${text.replace(LIST_ITEM, '').replace(MOVED, '')}`, mark);
}

/** The time that a line begins with, as `HH:mm`. */
export function startIn(line: string): string | undefined {
  return /^\d\d?:\d\d/.exec(line.replace(LIST_ITEM, ''))?.[0].padStart(5, '0');
}

function titled({ title, details }: PlanItem): string {
  const given = details.filter(Boolean);
  return given.length > 0 ? `${title} (${given.join(', ')})` : title;
}
