import { addTo } from '../../../base/groups';
import { textHash } from '../../../base/hash';
import { makePatch } from '../../../base/patch/make-patch';
import { dayAfter } from '../../../base/time';
import { openHistory } from '../../../history/store/open-history';
import { textsOfWrite } from '../../../history/undo/write-versions';
import type { Context } from '../../../vault/context';

import { readLog } from '../../../writes/log/read-log';
import { undoneIn } from '../../../writes/log/undo-state';
import type { Day } from '../write-day';
import type { PlanItem } from './item';

/*
 * A planned line ends in a mark: a block id, which Obsidian hides in Reading view. It is `^`, then `t` (task) or `e`
 * (event), six characters for the item, two for an event's calendar, three for its time or `off`, and `-2`, `-3` and so
 * on for the item's later lines. The mark records what the source last said, so the person can edit the rest of the
 * line without that looking like a move.
 */
const MARK = / \^(t[0-9a-z]{6}|e[0-9a-z]{6})([0-9a-z]{2})?([0-9a-z]{3})(?:-(\d+))?(?![\w-])/;
export const OFF = 'off';

export type PlanItemKind = 't' | 'e';

export interface PlanMark {
  readonly key: string;
  readonly calendar: string;
  readonly state: string;
  readonly turn: number;
}

export interface MarkedLine extends PlanMark {
  /** The line without its mark. */
  readonly text: string;
}

export function markOf(kind: PlanItemKind, { id, slot, off, group = '' }: PlanItem): PlanMark {
  return {
    key: kind + digest(id, 6),
    calendar: kind === 'e' ? calendarCode(group) : '',
    state: off ? OFF : digest(slot, 3).replace(OFF, '0ff'),
    turn: 1,
  };
}

export function calendarCode(calendar: string): string {
  return calendar ? digest(calendar, 2).replace('00', '01') : '00';
}

export function withMark(text: string, { key, calendar, state, turn }: PlanMark): string {
  return `${text} ^${key}${calendar}${state}${turn > 1 ? `-${turn}` : ''}`;
}

export function readMark(line: string): MarkedLine | undefined {
  const [mark, key = '', calendar = '', state = '', turn = 1] = MARK.exec(line) ?? [];
  return mark
    ? { key, calendar, state, turn: Number(turn), text: line.replace(mark, '').trimEnd() }
    : undefined;
}

/** The marked lines of each item, oldest first. */
export function marksIn(lines: readonly string[]): Map<string, MarkedLine[]> {
  const marks = new Map<string, MarkedLine[]>();
  for (const mark of lines.flatMap((line) => readMark(line) ?? []).sort((a, b) => a.turn - b.turn))
    addTo(marks, mark.key, mark);
  return marks;
}

/** The lines that were written into this note and not undone, whatever the person did to them since. */
export async function linesOnceWritten(
  context: Context,
  { day, file: { path, text } }: Day,
): Promise<string[]> {
  if (text === null) return [];
  const { entries } = await readLog(context, { path, since: dayAfter(day, -7), limit: Infinity });
  const undone = undoneIn(entries);
  const lines: string[] = [];
  for (const entry of entries) {
    if (entry.paths[0] !== path || !entry.after || entry.undoes || undone.has(entry.id)) continue;
    // This entry created the note, so earlier entries belong to a deleted note of the same name.
    if (!entry.before) break;
    const texts = await textsOfWrite(context, await openHistory(context), entry);
    if (texts)
      lines.push(
        ...makePatch(texts.before ?? '', texts.after ?? '').hunks.flatMap(({ after }) => after.split('\n')),
      );
  }
  return lines;
}

function digest(text: string, length: number): string {
  return parseInt(textHash(text).slice(0, 12), 16).toString(36).padStart(length, '0').slice(-length);
}
