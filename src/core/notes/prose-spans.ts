import { CODE_INDENT, Containers } from './containers';
import { closesFence, openingFenceOf } from './lines';
import type { Span } from './splice';

/** A heading, a rule or a table row: inline code cannot run from it into the next line. */
const STANDS_ALONE = /#{1,6}(?:[ \t\r\n]|$)|\||(?:-+|=+|_{3,}|\*{3,})[ \t]*(?:\r?\n|$)/y;

/** A block whose lines hold no links. */
interface Verbatim {
  readonly kind: 'fence' | 'math' | 'comment';
  readonly closer: string;
}

/**
 * The paragraphs, headings and table rows of Markdown from `from` on: all that is not a block of code,
 * math or HTML comment. Stops with the first block that ends after `until`.
 */
export function proseSpans(text: string, from: number, until: number): Span[] {
  const spans: Span[] = [];
  const containers = new Containers(text);
  let paragraph: { start: number; end: number } | undefined;
  let verbatim: Verbatim | undefined;

  for (let next = from; next < text.length && (next <= until || paragraph);) {
    const feed = text.indexOf('\n', next);
    const end = feed < 0 ? text.length : text[feed - 1] === '\r' ? feed - 1 : feed;
    const continuesAll = containers.enterLine(next, end);
    next = feed < 0 ? end : feed + 1;

    if (verbatim && continuesAll) {
      const rest = afterCloser(text.slice(containers.at, end), verbatim, containers.indent);
      if (rest === undefined) continue;
      verbatim = undefined;
      spans.push({ start: containers.at + rest, end });
      continue;
    }
    if (containers.openNew()) paragraph = undefined;
    const start = containers.at;
    const isIndented = containers.indent >= CODE_INDENT;
    verbatim = isIndented ? undefined : verbatimOpenedBy(text, start, end, paragraph !== undefined);
    STANDS_ALONE.lastIndex = start;

    if (containers.isBlank || verbatim || (isIndented && !paragraph)) {
      paragraph = undefined;
    } else if (!isIndented && STANDS_ALONE.test(text)) {
      paragraph = undefined;
      spans.push({ start, end });
    } else if (paragraph) {
      // A paragraph may go on without repeating its quote marks or indentation.
      paragraph.end = end;
      continue;
    } else {
      spans.push((paragraph = { start, end }));
    }
    containers.closeRest();
  }
  return spans;
}

function verbatimOpenedBy(
  text: string,
  start: number,
  end: number,
  inParagraph: boolean,
): Verbatim | undefined {
  const first = text[start];
  if (first !== '`' && first !== '~' && first !== '<' && first !== '$') return undefined;
  const line = text.slice(start, end);
  const fence = openingFenceOf(line);
  if (fence) return { kind: 'fence', closer: fence };
  if (line.startsWith('<!--') && !line.includes('-->')) return { kind: 'comment', closer: '-->' };
  // Within a paragraph `$$` may as well close a formula, and one that is never closed is only text.
  const opensMath = !inParagraph && line.startsWith('$$') && !line.includes('$$', 2);
  return opensMath && text.includes('$$', end) ? { kind: 'math', closer: '$$' } : undefined;
}

/** The offset in `line` at which the block ends, if it ends there. */
function afterCloser(line: string, { kind, closer }: Verbatim, indent: number): number | undefined {
  if (kind === 'fence') return indent < CODE_INDENT && closesFence(line, closer) ? line.length : undefined;
  const at = line.indexOf(closer);
  return at < 0 ? undefined : at + closer.length;
}
