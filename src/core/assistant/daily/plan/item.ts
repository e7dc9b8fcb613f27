import { redact } from '../../../base/secrets/redact';
import { inertLine, shorten } from '../../../base/text/inert';
import { toComposed } from '../../../base/text/normalize';

const MAX_TITLE = 200;

/** A task or an event on the day being planned. Its texts are already escaped for a note. */
export interface PlanItem {
  /** Stays the same from one fetch to the next. */
  readonly id: string;
  readonly title: string;
  /** The time of day, or an empty string for a task that has none. */
  readonly slot: string;
  /** Why the item is not, or no longer, on this day: "Cancelled", "Moved to 2026-12-28". */
  readonly off?: string;
  /** What follows the title in brackets. */
  readonly details: readonly string[];
  /** A task's project, or an event's calendar. */
  readonly group?: string;
}

/** Makes fetched text safe for a note. Links and bold are stripped first, as Todoist's Markdown reads badly escaped. */
export function asData(text: string): string {
  const plain = redact(text)
    .slice(0, 10 * MAX_TITLE)
    .replace(/!?\[([^[\]]+)\]\(\w+:(?:[^\s()]|\([^\s()]*\))*\)/g, '$1')
    .replace(/\*\*([^*]+)\*\*/g, '$1')
    .replace(/[\u200b\u2060-\u2064\ufeff]|\p{Cs}/gu, '');
  // A caret could be mistaken for the mark that ends a planned line.
  return inertLine(shorten(plain, MAX_TITLE))
    .replaceAll(' ^', ' \\^')
    .replace(/^\^/, '\\^')
    .replaceAll('<!', '<\\!');
}

/** Makes ids for items that have none. Items with the same name are told apart by their order. */
export function idsByName(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${toComposed(name)}#${counts.get(name)}`;
  };
}
