import type { Patch } from '../../base/patch/patch';
import { unchangedRows } from './collapse';
import { hunkRows, type Notes } from './hunk-rows';
import { NoteLines } from './note-lines';
import { finalNewlineRemark, remarksOn } from './remarks';
import type { Remark, Row } from './rows';
import { UNKNOWN, versionsOf, type Range, type Stretch, type Texts } from './versions';

export interface DiffSource extends Texts {
  /** A file that is no note is shown as code. */
  readonly path?: string | undefined;
}

export interface PlacedRow {
  readonly row: Row;
  /** The index in the patch of the hunk that the row belongs to. Absent between hunks. */
  readonly hunk?: number;
}

/**
 * Lays out a patch for reading. Rows are worked out as they are taken, so the first page of a huge change is quick.
 * Without either whole text, only the patch's own context is known.
 */
export function* diffRows(patch: Patch, source: DiffSource = {}): Generator<PlacedRow> {
  if (patch.hunks.length === 0) {
    const remark = finalNewlineRemark(patch.unended);
    if (remark) yield { row: remarkRow(remark) };
    return;
  }
  const { before, after, hunks, gaps, isWhole } = versionsOf(patch, source);
  const isMarkdown = source.path === undefined || /\.(?:md|markdown|txt)$/i.test(source.path);
  const notes = {
    before: new NoteLines(before, isMarkdown, isWhole),
    after: new NoteLines(after, isMarkdown, isWhole),
  };
  for (const [index, gap] of gaps.entries()) {
    const [hunk, next] = [hunks[index], gaps[index + 1]];
    if (hunk && next) takeWholeProperties(notes, gap, hunk, next);
    const around = { followsChange: index > 0, precedesChange: hunk !== undefined, unknown: gap.unknown };
    for (const row of unchangedRows(notes.after, gap.after, around)) {
      // Without the text, nobody knows how many lines follow the last hunk.
      if (hunk || isWhole || row.type !== 'collapsed') yield { row };
    }
    if (!hunk) return;
    const remarks = remarksOn(patch, index);
    for (const remark of remarks) yield { row: remarkRow(remark), hunk: index };
    let showsChange = remarks.length > 0;
    for (const row of hunkRows(notes, hunk)) {
      showsChange ||= row.kind !== 'same';
      yield { row, hunk: index };
    }
    // What is left is the padding of a table, or the end of a line.
    if (!showsChange) yield { row: remarkRow('whiteSpace'), hunk: index };
  }
}

function remarkRow(remark: Remark): Row {
  return { type: 'remark', kind: 'changed', remark };
}

/** Widens a hunk that changes part of a property, so that an item is shown with its key and the other items. */
function takeWholeProperties({ before, after }: Notes, above: Stretch, hunk: Stretch, below: Stretch): void {
  const continues = (note: NoteLines, at: number) => {
    const role = note.role(at);
    return role.type === 'property' && role.start < at;
  };
  const isInside = (edge: keyof Range) =>
    continues(before, hunk.before[edge]) || continues(after, hunk.after[edge]);
  const isKnown = ({ after: { start, end } }: Stretch, at: number) =>
    start < end && after.text(at) !== UNKNOWN;
  for (const [gap, edge, facing, step] of [
    [above, 'start', 'end', -1],
    [below, 'end', 'start', 1],
  ] as const) {
    while (isInside(edge) && isKnown(gap, hunk.after[edge] + Math.min(0, step))) {
      for (const side of ['before', 'after'] as const) gap[side][facing] = hunk[side][edge] += step;
    }
  }
}
