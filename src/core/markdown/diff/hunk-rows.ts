import { removedRows, unchangedRows } from './collapse';
import { diffWords, isAlike } from './diff-words';
import { matchLines, type Lines } from './match-lines';
import type { NoteLines } from './note-lines';
import { pairLines } from '../../base/patch/pair-lines';
import { propertiesIn, propertyRows } from './property-rows';
import type { Row } from './rows';
import { isTableDelimiter, tableLineAt, tableRow } from './table-rows';
import type { Range, Stretch } from './versions';
import { lineStyle, wholeRows } from './whole-rows';

/** After this many pairs in a row prove unalike, the text counts as rewritten. Comparing it all would stall the app. */
const MAX_MISSES = 12;

export interface Notes {
  readonly before: NoteLines;
  readonly after: NoteLines;
}

/** Gives the rows of one hunk. Each is worked out only when it is asked for. */
export function* hunkRows(notes: Notes, hunk: Stretch): Generator<Row> {
  const [old, fresh] = [propertiesRange(notes.before, hunk.before), propertiesRange(notes.after, hunk.after)];
  const oldText = notes.before.lines.slice(old.start, old.end).join('\n');
  const newText = notes.after.lines.slice(fresh.start, fresh.end).join('\n');
  if (oldText === '' || newText === '' || oldText === newText) {
    yield* bodyRows(notes, hunk);
    return;
  }
  yield* bodyRows(notes, {
    before: { start: hunk.before.start, end: old.start },
    after: { start: hunk.after.start, end: fresh.start },
  });
  yield* propertyRows(propertiesIn(notes.before, old), propertiesIn(notes.after, fresh));
  yield* bodyRows(notes, {
    before: { start: old.end, end: hunk.before.end },
    after: { start: fresh.end, end: hunk.after.end },
  });
}

function propertiesRange(note: NoteLines, range: Range): Range {
  const start = Math.min(range.end, Math.max(1, range.start));
  let end = start;
  while (end < range.end && note.role(end).type === 'property') end++;
  return { start, end };
}

function* bodyRows(notes: Notes, { before, after }: Stretch): Generator<Row> {
  let [old, fresh] = [before.start, after.start];
  for (const match of matchLines(linesIn(notes.before, before), linesIn(notes.after, after))) {
    const [from, to] = [before.start + match.before, after.start + match.after];
    yield* changedRows(notes, { before: { start: old, end: from }, after: { start: fresh, end: to } });
    [old, fresh] = [from + match.count, to + match.count];
    const around = { followsChange: true, precedesChange: old < before.end || fresh < after.end };
    yield* unchangedRows(notes.after, { start: to, end: fresh }, around);
  }
  yield* changedRows(notes, {
    before: { start: old, end: before.end },
    after: { start: fresh, end: after.end },
  });
}

/** Rows are compared without their padding, since one longer cell makes a formatter pad the whole table anew. */
function linesIn(note: NoteLines, { start, end }: Range): Lines {
  const unpadded = (at: number) => {
    const line = note.text(at);
    if (!line.startsWith('|') || note.role(at).type !== 'table') return line;
    const cells = line.split('|').map((cell) => cell.trim());
    return isTableDelimiter(note, at) ? cells.join('|').replace(/-+/g, '-') : cells.join('|');
  };
  return { length: end - start, at: (at) => (start + at < end ? unpadded(start + at) : undefined) };
}

/** Lines that are alike share a row. Between those come the removed lines, and then the added ones. */
function* changedRows(notes: Notes, { before, after }: Stretch): Generator<Row> {
  let [old, fresh] = [before.start, after.start];
  function* unpaired(oldEnd: number, newEnd: number) {
    yield* removedRows(notes.before, { start: old, end: oldEnd });
    yield* wholeRows(notes.after, { start: fresh, end: newEnd }, 'added');
  }
  const pairs = pairLines(
    notes.before.lines.slice(before.start, before.end),
    notes.after.lines.slice(after.start, after.end),
  );
  let misses = 0;
  for (const pair of pairs) {
    const [from, to] = [before.start + pair[0], after.start + pair[1]];
    const row = pairedRow(notes, from, to);
    misses = row ? 0 : misses + 1;
    if (misses === MAX_MISSES) break;
    if (!row) continue;
    // The dashes under a header follow its columns, which the header's row has shown.
    const followsHeader =
      old > before.start && isTableDelimiter(notes.before, old) && isTableDelimiter(notes.after, fresh);
    if (followsHeader && old < from && fresh < to) [old, fresh] = [old + 1, fresh + 1];
    yield* unpaired(from, to);
    yield row;
    [old, fresh] = [from + 1, to + 1];
  }
  yield* unpaired(before.end, after.end);
}

function pairedRow({ before, after }: Notes, from: number, to: number): Row | undefined {
  const [oldCells, newCells] = [tableLineAt(before, from), tableLineAt(after, to)];
  if (oldCells && newCells) {
    const row = tableRow(oldCells, newCells);
    const isSameSubject = row.isHeader || oldCells.cells[0] === newCells.cells[0];
    return isSameSubject || isAlike(row.cells.flat()) ? row : undefined;
  }
  const spans = diffWords(before.text(from), after.text(to));
  const isKept = spans.some(({ kind, text }) => kind === 'same' && text.trim() !== '');
  if (!isKept || !isAlike(spans)) return undefined;
  const kind = spans.length > 1 ? 'changed' : 'same';
  return { type: 'line', kind, style: lineStyle(after, to), spans };
}
