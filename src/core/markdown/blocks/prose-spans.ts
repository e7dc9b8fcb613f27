import { closesFence, openingFenceOf } from '../../base/text/lines';
import type { Span } from '../../base/text/splice';
import { CODE_INDENT, Containers } from './containers';

/** Matches a heading, a rule or a table row. Inline code cannot run from such a line into the next. */
const STANDS_ALONE = /#{1,6}(?:[ \t\r\n]|$)|\||(?:-+|=+|_{3,}|\*{3,})[ \t]*(?:\r?\n|$)/y;

/**
 * Matches what starts a link, or a block that hides links. Text far from any match is skipped. Most links to the web
 * are ruled out here.
 */
const SIGN = /\[\[|\]\((?!https?:)|```|~~~|\$\$|<!--/g;

/**
 * Matches the line feed before a line that closes every open paragraph, list and quote: an unindented bullet or
 * heading, or an empty line before unindented text.
 */
const FRESH_START = /\n(?:- |#{1,6} |\r?\n[^ \t\r\n])/y;

/** A block whose lines hold no links. */
interface Verbatim {
  readonly kind: 'fence' | 'math' | 'comment';
  readonly closer: string;
}

/** Finds the stretches of prose that may hold a link. It looks only at ASCII, so `text` may be undecoded bytes. */
export function linkingSpans(text: string, from: number): Span[] {
  const signs: number[] = [];
  SIGN.lastIndex = from;
  while (SIGN.test(text)) signs.push(SIGN.lastIndex - 1);
  if (signs.length === 0) return [];

  let nextSign = 0;
  return proseSpans(text, from, signs).filter(({ start, end }) => {
    while ((signs[nextSign] ?? Infinity) < start) nextSign++;
    return (signs[nextSign] ?? Infinity) < end;
  });
}

/**
 * Finds the paragraphs, headings and table rows from `from` on, which is everything but blocks of code, math or HTML
 * comment. If `signs` gives the offsets of `SIGN`, spans without one may be left out or cut short.
 */
export function proseSpans(text: string, from: number, signs?: readonly number[]): Span[] {
  const spans: Span[] = [];
  const containers = new Containers(text);
  let paragraph: { start: number; end: number } | undefined;
  let verbatim: Verbatim | undefined;
  let ahead = 0;
  let soughtSign: number | undefined;

  for (let next = from; next < text.length;) {
    if (signs) {
      // An open paragraph is read to its end only if it holds a sign.
      while ((signs[ahead] ?? Infinity) < (paragraph?.start ?? next)) ahead++;
      const sign = signs[ahead];
      if (sign === undefined) break;
      if (!verbatim && sign > next && sign !== soughtSign) {
        soughtSign = sign;
        next = lastFreshStart(text, next, sign);
      }
    }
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

/**
 * Finds the last line up to `to` at which parsing can start without knowing the lines before. Gives `from` if there is
 * none.
 */
function lastFreshStart(text: string, from: number, to: number): number {
  for (let feed = text.lastIndexOf('\n', to); feed > from; feed = text.lastIndexOf('\n', feed - 1)) {
    FRESH_START.lastIndex = feed;
    if (FRESH_START.test(text)) return feed + 1;
  }
  return from;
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

/** Gives the offset in `line` at which the block ends, if it ends on that line. */
function afterCloser(line: string, { kind, closer }: Verbatim, indent: number): number | undefined {
  if (kind === 'fence') return indent < CODE_INDENT && closesFence(line, closer) ? line.length : undefined;
  const at = line.indexOf(closer);
  return at < 0 ? undefined : at + closer.length;
}
