export interface Line {
  /** Without the line end. */
  readonly text: string;
  readonly start: number;
  /** The offset after the line end. */
  readonly end: number;
  /** Whether the line opens, lies in or closes a code fence. A fence inside a quote is not recognised. */
  readonly fence: 'open' | 'inside' | 'close' | null;
}

const OPENING_FENCE = /^ {0,3}(?:(`{3,})(?!`)[^`]*$|(~{3,}))/;
const CLOSING_FENCE = /^ {0,3}(`{3,}|~{3,})[ \t]*$/;

/** Gives the backticks or tildes with which a line opens a code fence, if it opens one. */
export function openingFenceOf(line: string): string | undefined {
  const match = OPENING_FENCE.exec(line);
  return match?.[1] ?? match?.[2];
}

export function closesFence(line: string, opening: string): boolean {
  return CLOSING_FENCE.exec(line)?.[1]?.startsWith(opening) ?? false;
}

/** Splits a text into lines. A final line end starts no further line, and a BOM is not part of the first. */
export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let opening: string | undefined;
  for (let start = bomLengthOf(text); start < text.length;) {
    const feed = text.indexOf('\n', start);
    const end = feed < 0 ? text.length : feed + 1;
    const line = text.slice(start, feed < 0 ? end : text[feed - 1] === '\r' ? feed - 1 : feed);
    let fence: Line['fence'] = 'inside';
    if (opening === undefined) {
      opening = openingFenceOf(line);
      fence = opening === undefined ? null : 'open';
    } else if (closesFence(line, opening)) {
      opening = undefined;
      fence = 'close';
    }
    lines.push({ text: line, start, end, fence });
    start = end;
  }
  return lines;
}

/**
 * Turns CR into LF in a file that has no LF, which would otherwise read as one line. In a file with LF, a lone CR is
 * content. Do not save the result.
 */
export function withoutBareReturns(text: string): string {
  return text.includes('\n') ? text : text.replaceAll('\r', '\n');
}

/** Gives the line end that a text uses, judging by its first line. */
export function lineEndOf(text: string): '\n' | '\r\n' {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

export function bomLengthOf(text: string): number {
  return text.startsWith('\ufeff') ? 1 : 0;
}

/** Gives the number of the line that holds an offset, counted from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let feed = text.indexOf('\n'); feed >= 0 && feed < offset; feed = text.indexOf('\n', feed + 1)) line++;
  return line;
}

/** Gives the offset at which a line starts, or the text's length when there is no such line. */
export function startOfLine(text: string, line: number): number {
  let start = 0;
  for (let at = 1; at < line && start < text.length; at++) start = endOfLine(text, start) + 1;
  return Math.min(start, text.length);
}

/** Gives the offset of the next line feed, or the text's length when none follows. */
export function endOfLine(text: string, from: number): number {
  const feed = text.indexOf('\n', from);
  return feed < 0 ? text.length : feed;
}
