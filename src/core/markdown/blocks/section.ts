import { SignoffError } from '../../base/errors';
import { linesOf, type Line } from '../../base/text/lines';
import { toComposed, toPlainCaseless } from '../../base/text/normalize';
import type { Span } from '../../base/text/splice';
import { readProperties } from '../properties/read-properties';
import { readHeading, type Heading } from './headings';

interface NestedHeading {
  /** The titles of the headings that it lies under, followed by its own. */
  readonly titles: readonly string[];
  readonly level: number;
  readonly start: number;
}

/**
 * Finds a section, from its heading to the end of the last text under it. Comments after that text are left out, so
 * that an append keeps Kanban's settings last.
 */
export function sectionOf(note: string, wanted: string, path: string, read = readHeading): Span {
  const { bodyStart } = readProperties(note);
  const lines = withoutComments(linesOf(note.slice(bodyStart)));
  const headings = headingsIn(lines, read);
  const heading = pickHeading(headings, wanted, path);
  const next = headings.find(({ level, start }) => start > heading.start && level <= heading.level);
  const filled = lines.filter(({ start, text }) => start < (next?.start ?? Infinity) && text.trim() !== '');
  return { start: bodyStart + heading.start, end: bodyStart + (filled.pop()?.end ?? 0) };
}

/** Leaves out the `%%` comments that start a line and span several. */
function withoutComments(lines: readonly Line[]): Line[] {
  let isInside = false;
  return lines.filter(({ text, fence }) => {
    const wasInside = isInside;
    const isOdd = fence === null && text.split('%%').length % 2 === 0;
    if (isOdd && (isInside || text.startsWith('%%'))) isInside = !isInside;
    return !wasInside && !isInside;
  });
}

function headingsIn(lines: readonly Line[], read: typeof readHeading): NestedHeading[] {
  const headings: NestedHeading[] = [];
  const open: Heading[] = [];
  lines.forEach(({ text, start, fence }, at) => {
    if (fence !== null) return;
    const marked = read(text);
    const standsAlone = /^[\p{L}\p{N}]/u.test(text) && !/^\d+[.)] /.test(text) && !lines[at - 1]?.text.trim();
    const underline = standsAlone
      ? /^(?:=+|-{2,})$/.exec(lines[at + 1]?.text.trimEnd() ?? '')?.[0]
      : undefined;
    const level = marked?.level ?? (underline ? (underline.startsWith('=') ? 1 : 2) : 0);
    if (level === 0) return;
    while ((open[open.length - 1]?.level ?? 0) >= level) open.pop();
    open.push({ level, title: marked?.title ?? text.trim() });
    headings.push({ titles: open.map(({ title }) => title), level, start });
  });
  return headings;
}

/**
 * Picks the heading that `wanted` names. It may be written `Log`, `## Log`, or `Monday > Log` to choose among several.
 */
function pickHeading(headings: readonly NestedHeading[], wanted: string, path: string): NestedHeading {
  const marked = readHeading(wanted.trim());
  const name = marked?.title || wanted.trim();
  const named = (normalize: (text: string) => string) =>
    headings.filter(({ titles, level }) => {
      const isNamed = titles.some((_, at) => normalize(titles.slice(at).join(' > ')) === normalize(name));
      return isNamed && (!marked?.title || marked.level === level);
    });
  const exact = named(toComposed);
  const [heading, ...others] = exact.length > 0 ? exact : named(toPlainCaseless);
  const spell = (list: readonly NestedHeading[]) => list.slice(0, 20).map(({ titles }) => titles.join(' > '));
  if (!heading)
    throw new SignoffError('not-found', (t) => t.changes.noHeading(path, wanted, spell(headings)));
  if (others.length === 0) return heading;
  throw new SignoffError('invalid-input', (t) =>
    t.changes.severalHeadings(path, wanted, spell([heading, ...others])),
  );
}
