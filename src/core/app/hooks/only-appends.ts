import { linesOf, type Line } from '../../base/text/lines';
import { readHeading } from '../../markdown/blocks/headings';
import { appendText } from '../../markdown/edits/append-text';
import { readProperties } from '../../markdown/properties/read-properties';

/** Whether all that a change does is to add lines where an append could: at the end of the note, or of a section. */
export function onlyAppends(before: string, after: string): boolean {
  const old = linesOf(before);
  const fresh = linesOf(after).map(({ text }) => text);
  const open = appendPoints(before, old);
  let at = 0;
  for (const [index, { text }] of old.entries()) {
    if (!open.has(index)) {
      if (fresh[at++] !== text) return false;
    } else if (text.trim() !== '') {
      at = fresh.indexOf(text, at) + 1;
      if (at === 0) return false;
    }
  }
  return open.has(old.length) || at === fresh.length;
}

/**
 * The indexes of the lines before which an append could insert text, including the blank lines that lead up to them.
 */
function appendPoints(note: string, lines: readonly Line[]): Set<number> {
  const { bodyStart } = readProperties(note);
  // An append does not always go to the very end: a Kanban board's settings must stay last.
  const end = appendText(note, '\0', undefined, '').lastIndexOf('\0');
  const last = lines.findIndex(({ start, text }) => start >= end && text.trim() !== '');
  const ends = [last < 0 ? lines.length : last];
  let level = 0;
  for (const [index, { text, start, fence }] of lines.entries()) {
    const heading = fence === null && start >= bodyStart && readHeading(text);
    if (!heading) continue;
    if (heading.level <= level) ends.push(index);
    level = heading.level;
  }
  const points = new Set(ends);
  // A set's iterator also visits what is added on the way.
  for (const index of points) if (lines[index - 1]?.text.trim() === '') points.add(index - 1);
  return points;
}
