import { SignoffError } from '../errors';
import { bomLengthOf, lineEndOf, linesOf } from '../notes/lines';

/** One `@@` part of the patches that Codex and Hermes write, which have no line numbers. */
export interface ToolHunk {
  /** A line that the change lies below. */
  hint?: string;
  /** Where lines without any context go: Hermes puts them under the hint, Codex at the end. */
  addsUnderHint?: boolean;
  isAtEnd?: boolean;
  /** Each starts with a space, `-` or `+`, or is empty. */
  readonly lines: string[];
}

/** The ways in which the tools compare lines, strictest first. */
const SPELLINGS: readonly ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  (line) =>
    line
      .trim()
      .replace(/[\u2010-\u2015\u2212]/g, '-')
      .replace(/[\u2018-\u201b]/g, "'")
      .replace(/[\u201c-\u201f]/g, '"')
      .replace(/\s/g, ' '),
];

export function applyHunks(note: string, hunks: readonly ToolHunk[], path: string): string {
  let lines = linesOf(note).map(({ text }) => text);
  let cursor = 0;
  for (const hunk of hunks) {
    const place = placeOf(hunk, lines, cursor);
    if (!place) throw new SignoffError('invalid-input', (t) => t.changes.findMissing(path));
    let end = place.at;
    const fresh = place.steps.flatMap((step) => {
      if (step.startsWith('+')) return step.slice(1);
      const old = lines[end++] ?? '';
      return step.startsWith('-') ? [] : old;
    });
    lines = [...lines.slice(0, place.at), ...fresh, ...lines.slice(end)];
    if (end > place.at) cursor = place.at + fresh.length;
  }
  const lineEnd = lineEndOf(note);
  return note.slice(0, bomLengthOf(note)) + lines.map((line) => line + lineEnd).join('');
}

function placeOf(hunk: ToolHunk, lines: readonly string[], cursor: number) {
  const { hint, addsUnderHint, isAtEnd } = hunk;
  const hinted = hint ? (seek(lines, [hint], cursor) ?? lines.findIndex((line) => line.includes(hint))) : -1;
  // Codex reads an empty line of the patch as one of the note, and Hermes skips it.
  for (const steps of [hunk.lines, hunk.lines.filter((line) => line !== '')]) {
    const old = steps.filter((step) => !step.startsWith('+')).map((step) => step.slice(1));
    if (old.length === 0) return { steps, at: addsUnderHint && hinted >= 0 ? hinted + 1 : lines.length };
    const starts = [...(isAtEnd ? [lines.length - old.length] : []), hinted < 0 ? cursor : hinted + 1, 0];
    for (const start of starts) {
      const at = seek(lines, old, Math.max(0, start));
      if (at !== undefined) return { steps, at };
    }
  }
  return undefined;
}

function seek(lines: readonly string[], wanted: readonly string[], from: number): number | undefined {
  for (const spell of SPELLINGS) {
    const spelled = wanted.map(spell);
    for (let at = from; at + wanted.length <= lines.length; at++) {
      if (spelled.every((line, offset) => line === spell(lines[at + offset] ?? ''))) return at;
    }
  }
  return undefined;
}
