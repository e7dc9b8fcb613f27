import { lineEndOf } from '../../../../src/core/base/text/lines';

/* A text that lacks a final line end goes on lacking one, so that cutting the lines gives back the same bytes. */

/** `at` is the start of a line, or the end of the text. */
export function insertLines(text: string, at: number, lines: readonly string[]): string {
  const lineEnd = lineEndOf(text);
  const block = lines.join(lineEnd);
  const isUnended = at > 0 && text[at - 1] !== '\n';
  return text.slice(0, at) + (isUnended ? lineEnd + block : block + lineEnd) + text.slice(at);
}

export function cutLines(text: string, start: number, end: number): string {
  const before = text.slice(0, start);
  return text[end - 1] === '\n' ? before + text.slice(end) : before.replace(/\r?\n$/, '');
}

/** At the end, after an empty line. */
export function appendBlock(text: string, lines: readonly string[]): string {
  return insertLines(text, text.length, text === '' ? lines : ['', ...lines]);
}

/** Cuts the lines together with the empty line above them, if there is one. */
export function cutBlock(text: string, start: number, end: number): string {
  const above = start > 0 ? lineStartAt(text, start - 1) : start;
  return cutLines(text, /^\r?\n$/.test(text.slice(above, start)) ? above : start, end);
}

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The offset just after the line's line end. */
export function lineEndAt(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}
