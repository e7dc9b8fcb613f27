import { toCaseless } from '../../../base/text/normalize';
import { plainText } from '../plain-text';
import type { PlanItem } from './item';
import { markOf, marksIn, OFF, readMark, type MarkedLine, type PlanItemKind, type PlanMark } from './marks';

export interface PlanUpdate {
  readonly item: PlanItem;
  readonly mark: PlanMark;
  /** The item's latest line in the note, if it has one. */
  readonly earlier?: MarkedLine;
}

/** The planned lines of a daily note, by item. */
export interface Planned {
  readonly inNote: ReadonlyMap<string, MarkedLine[]>;
  /** Every line that was ever planned, including those that the person has deleted. */
  readonly ever: ReadonlyMap<string, MarkedLine[]>;
  /** The plain text of the lines that have no mark. */
  readonly byHand: ReadonlySet<string>;
}

export function plannedIn(note: string, onceWritten: readonly string[]): Planned {
  const lines = note.split(/\r?\n/);
  return {
    inNote: marksIn(lines),
    ever: marksIn([...onceWritten, ...lines]),
    byHand: new Set(lines.filter((line) => !readMark(line)).map(comparable)),
  };
}

export function isTicked(line: string): boolean {
  return /^[\s>]*(?:[-*+]|\d+[.)]) +\[[xX-]\]/.test(line);
}

/** The items that need a line: the new ones, and those that changed at their source while still open in the note. */
export function updatesIn(
  kind: PlanItemKind,
  items: readonly PlanItem[],
  { inNote, ever, byHand }: Planned,
): PlanUpdate[] {
  const seen = new Set<string>();
  // Active items go first, because an event in two calendars may be declined in only one.
  return [...items.filter(({ off }) => !off), ...items.filter(({ off }) => off)].flatMap(
    (item): PlanUpdate[] => {
      const mark = markOf(kind, item);
      if (seen.has(mark.key)) return [];
      seen.add(mark.key);
      const last = ever.get(mark.key)?.at(-1);
      if (!last) {
        const isThere = byHand.has(comparable(kind === 'e' ? `${item.slot} ${item.title}` : item.title));
        return item.off || isThere ? [] : [{ item, mark }];
      }
      const lines = inNote.get(mark.key) ?? [];
      if (last.state === mark.state || lines.length === 0 || lines.some(({ text }) => isTicked(text)))
        return [];
      return [{ item, mark: { ...mark, turn: last.turn + 1 }, earlier: lines.at(-1) }];
    },
  );
}

/** The events that the note still shows as taking place, but that these calendars no longer list. */
export function vanished(
  calendars: readonly string[],
  items: readonly PlanItem[],
  { inNote, ever }: Planned,
) {
  const listed = new Set(items.map((item) => markOf('e', item).key));
  return [...inNote].flatMap(([key, lines]) => {
    const [earlier, last] = [lines.at(-1), ever.get(key)?.at(-1)];
    if (!earlier || !last || last.state === OFF || listed.has(key) || !calendars.includes(last.calendar))
      return [];
    return isTicked(earlier.text) ? [] : { earlier, mark: { ...last, state: OFF, turn: last.turn + 1 } };
  });
}

function comparable(line: string): string {
  return toCaseless(plainText(line));
}
