import { SignoffError } from '../../base/errors';
import { linesOf, type Line } from '../../base/text/lines';
import {
  comparableName,
  toComposed,
  toPlainCaseless,
  withLatinLetters,
  withoutLookAlikes,
} from '../../base/text/normalize';
import type { Span } from '../../base/text/splice';
import { readProperties } from '../properties/read-properties';
import { withoutComments } from './comments';
import { readHeading, type Heading } from './headings';

interface NestedHeading {
  /** The titles of the headings that it lies under, followed by its own. */
  readonly titles: readonly string[];
  readonly level: number;
  readonly start: number;
}

/** How headings are read, and the ways in which a name may fit one, from the surest to the loosest. */
export interface HeadingRules {
  readonly read: typeof readHeading;
  readonly spellings: readonly ((title: string) => string)[];
}

const USUAL: HeadingRules = {
  read: readHeading,
  spellings: [toComposed, toPlainCaseless, asOnScreen, (title) => asOnScreen(withLatinLetters(title))],
};

/** Finds a section, from its heading to the end of the last text under it. */
export function sectionOf(note: string, wanted: string, path: string, rules = USUAL): Span {
  const { lines } = sectionLines(note, wanted, path, rules);
  return { start: lines[0]?.start ?? 0, end: lines.at(-1)?.end ?? 0 };
}

/**
 * Gives a section's lines from its heading on, and how many come before its first subsection. Blank lines are left out, and
 * so are comments, so that an append keeps Kanban's settings last.
 */
export function sectionLines(note: string, wanted: string, path: string, { read, spellings } = USUAL) {
  const { bodyStart } = readProperties(note);
  const all = withoutComments(linesOf(note.slice(bodyStart)));
  const headings = headingsIn(all, read);
  const heading = pickHeading(headings, wanted, path, spellings);
  const later = headings.filter(({ start }) => start > heading.start);
  const end = later.find(({ level }) => level <= heading.level)?.start ?? Infinity;
  const lines = all.filter(({ start, text }) => start >= heading.start && start < end && text.trim() !== '');
  return {
    lines: lines.map((line) => ({ ...line, start: bodyStart + line.start, end: bodyStart + line.end })),
    ownCount: lines.filter(({ start }) => start < (later[0]?.start ?? Infinity)).length,
  };
}

/** A title as it reads: without emphasis, the targets of links, a leading emoji or look-alike characters. */
function asOnScreen(title: string): string {
  const shown = title.replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]|\[([^[\]]*)\]\([^()]*\)/g, '$1$2');
  return comparableName(withoutLookAlikes(shown).replace(/[*_]|==|~~/g, '')).replace(
    /^[^\p{L}\p{N}]+(?=[\p{L}\p{N}])/u,
    '',
  );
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
function pickHeading(
  headings: readonly NestedHeading[],
  wanted: string,
  path: string,
  spellings: HeadingRules['spellings'],
): NestedHeading {
  const marked = readHeading(wanted.trim());
  const name = marked?.title || wanted.trim();
  const named = (normalize: (text: string) => string) =>
    headings.filter(({ titles, level }) => {
      const isNamed = titles.some((_, at) => normalize(titles.slice(at).join(' > ')) === normalize(name));
      return isNamed && (!marked?.title || marked.level === level);
    });
  const [heading, ...others] = spellings.reduce<NestedHeading[]>(
    (found, each) => (found.length > 0 ? found : named(each)),
    [],
  );
  const spell = (list: readonly NestedHeading[]) => list.slice(0, 20).map(({ titles }) => titles.join(' > '));
  if (!heading)
    throw new SignoffError('not-found', (t) => t.changes.noHeading(path, wanted, spell(headings)));
  if (others.length === 0) return heading;
  throw new SignoffError('invalid-input', (t) =>
    t.changes.severalHeadings(path, wanted, spell([heading, ...others])),
  );
}
