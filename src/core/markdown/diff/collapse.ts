import type { NoteLines } from './note-lines';
import type { CollapsedRow, Row } from './rows';
import { UNKNOWN, type Range } from './versions';
import { wholeRows } from './whole-rows';

/** How much is shown at a time. Blank lines are not counted. */
interface Amount {
  readonly lines: number;
  readonly characters: number;
}

const NOTHING: Amount = { lines: 0, characters: 0 };
const CONTEXT: Amount = { lines: 2, characters: 120 };
const START_OF_REMOVAL: Amount = { lines: 6, characters: 1200 };
const EXPANSION: Amount = { lines: 50, characters: 4000 };
/** A paragraph longer than this would draw the eye from the change beside it. */
const LONGEST_CONTEXT = 500;
const NAMED_HEADINGS = 4;
/** Less than this takes hardly more room than the row that would stand for it. */
const TOO_LITTLE: Record<CollapsedRow['kind'], Amount> = {
  same: { lines: 1, characters: 120 },
  removed: { lines: 6, characters: 1200 },
};

interface Surroundings {
  readonly followsChange: boolean;
  readonly precedesChange: boolean;
  /** How many lines the `UNKNOWN` in the range stands for. */
  readonly unknown?: number;
}

/** Gives the rows for unchanged lines: a little context beside each change, and the rest collapsed. */
export function unchangedRows(note: NoteLines, range: Range, around: Surroundings): Row[] {
  const { followsChange, precedesChange, unknown = 0 } = around;
  const { start, end } = range;
  const showing = (amount: Amount, rest: Range, isContext: boolean): Row[] => {
    const from = reach(note, rest.start, rest.end, followsChange ? amount : NOTHING, isContext);
    const to = reach(note, rest.end, from, precedesChange ? amount : NOTHING, isContext);
    const hidden = { start: from, end: to };
    if (unknown === 0 && isTooLittle(note, hidden, 'same')) return [...wholeRows(note, rest, 'same')];
    const collapsed: CollapsedRow = {
      type: 'collapsed',
      kind: 'same',
      count: to - from + Math.max(0, unknown - 1),
      heading: precedesChange && note.role(to).type !== 'heading' ? note.headingAbove(to) : undefined,
      expand: unknown > 0 ? undefined : () => showing(EXPANSION, hidden, false),
    };
    return [
      ...wholeRows(note, { start: rest.start, end: from }, 'same'),
      collapsed,
      ...wholeRows(note, { start: to, end: rest.end }, 'same'),
    ];
  };
  return showing(CONTEXT, { start, end }, true);
}

/** Gives the rows for removed lines. Of many, the first few say what was lost. Added lines are never collapsed. */
export function removedRows(note: NoteLines, range: Range, amount = START_OF_REMOVAL): Row[] {
  const hidden = { start: reach(note, range.start, range.end, amount, false), end: range.end };
  if (isTooLittle(note, hidden, 'removed')) return [...wholeRows(note, range, 'removed')];
  const count = hidden.end - hidden.start;
  const titles = note.headingsIn(hidden, NAMED_HEADINGS + 1);
  const heading = titles.map((title, at) => (at < NAMED_HEADINGS ? title : '…')).join(' · ');
  return [
    ...wholeRows(note, { start: range.start, end: hidden.start }, 'removed'),
    {
      type: 'collapsed',
      kind: 'removed',
      count,
      heading,
      expand: () => removedRows(note, hidden, EXPANSION),
    },
  ];
}

/** Gives the boundary that showing an amount of lines from one boundary towards another leads to, up or down. */
function reach(note: NoteLines, from: number, limit: number, amount: Amount, isContext: boolean): number {
  const step = Math.sign(limit - from);
  let [reached, lines, characters] = [from, 0, 0];
  for (
    let edge = from;
    edge !== limit && lines < amount.lines && characters < amount.characters;
    edge += step
  ) {
    const at = step > 0 ? edge : edge - 1;
    const [text, { type }] = [note.text(at), note.role(at)];
    if (text === UNKNOWN) break;
    if (isContext) {
      const isOtherSubject = type === 'property' || type === 'dashes' || (type === 'heading' && step > 0);
      if (isOtherSubject || characters + text.length > LONGEST_CONTEXT) break;
    }
    // A long run of blank lines counts too, or there would be no end to it.
    if (text.trim() === '' && Math.abs(edge - reached) < 3) continue;
    [reached, lines, characters] = [edge + step, lines + 1, characters + text.length];
    // A table's header is shown anyway, and on a phone more rows would push the change out of sight.
    if (isContext && (type === 'heading' || type === 'table')) break;
  }
  return reached;
}

function isTooLittle(note: NoteLines, { start, end }: Range, kind: CollapsedRow['kind']): boolean {
  const { lines, characters } = TOO_LITTLE[kind];
  if (end - start > 2 * lines + 2) return false;
  const filled = note.lines.slice(start, end).filter((line) => line.trim() !== '');
  return filled.length <= lines && filled.join('').length <= characters;
}
