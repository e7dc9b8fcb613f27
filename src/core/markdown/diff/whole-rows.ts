import type { NoteLines } from './note-lines';
import { propertiesIn, propertyRows } from './property-rows';
import type { DiffSpan, LineRow, Row } from './rows';
import { isTableDelimiter, tableLineAt, tableRow } from './table-rows';
import type { Range } from './versions';

export function lineStyle(note: NoteLines, at: number): LineRow['style'] {
  const { type } = note.role(at);
  return type === 'text' || type === 'heading' ? type : 'code';
}

/** Gives the rows for lines that are all unchanged, all removed or all added. */
export function* wholeRows(note: NoteLines, { start, end }: Range, kind: DiffSpan['kind']): Generator<Row> {
  const sides = <T>(value: T, none: T) =>
    [kind === 'added' ? none : value, kind === 'removed' ? none : value] as const;
  for (let at = start; at < end; at++) {
    const { type } = note.role(at);
    const cells = tableLineAt(note, at);
    // Dashes are only syntax, unless they come or go by themselves: that breaks the table or the properties.
    const isSyntax = isTableDelimiter(note, at)
      ? kind === 'same' || at > start
      : type === 'dashes' && kind === 'same';
    if (type === 'property') {
      const first = at;
      while (at + 1 < end && note.role(at + 1).type === 'property') at++;
      yield* propertyRows(...sides(propertiesIn(note, { start: first, end: at + 1 }), []));
    } else if (cells) yield tableRow(...sides(cells, undefined));
    else if (!isSyntax)
      yield { type: 'line', kind, style: lineStyle(note, at), spans: [{ kind, text: note.text(at) }] };
  }
}
