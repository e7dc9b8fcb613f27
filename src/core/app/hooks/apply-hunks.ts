import { SignoffError } from '../../base/errors';
import { bomLengthOf, lineEndOf, linesOf } from '../../base/text/lines';
import { hookMessages } from './messages';

/** One `@@` part of the patches that Codex and Hermes write, which have no line numbers. */
export interface ToolHunk {
  /** A line that the change lies below. */
  hint?: string;
  /** Where added lines go when the hunk has no context: Hermes puts them under the hint, and Codex at the end. */
  addsUnderHint?: boolean;
  isAtEnd?: boolean;
  /** Each starts with a space, `-` or `+`, or is empty. */
  readonly lines: string[];
}

export function applyHunks(note: string, hunks: readonly ToolHunk[], path: string): string {
  let lines = linesOf(note).map(({ text }) => text);
  const spend = budgetFor([...lines, ...hunks.flatMap((hunk) => hunk.lines)], path);
  const last: string[][] = [];
  let cursor = 0;
  for (const hunk of hunks) {
    const hinted = hunk.hint ? lineOfHint(lines, hunk.hint, cursor, spend) : -1;
    if (hinted >= 0) cursor = hinted + 1;
    const place = placeOf(hunk, lines, cursor, spend);
    if (!place) throw new SignoffError('invalid-input', (t) => t.changes.findMissing(path));
    let end = place.at;
    const fresh = place.steps.flatMap((step) => {
      if (step.startsWith('+')) return step.slice(1);
      const old = lines[end++] ?? '';
      return step.startsWith('-') ? [] : old;
    });
    const hasPlace = hunk.lines.some((line) => !line.startsWith('+')) || (hunk.addsUnderHint && hinted >= 0);
    if (!hasPlace) last.push(fresh);
    else {
      spend(lines.length * WORK_PER_LINE);
      lines = lines.slice(0, place.at).concat(fresh, lines.slice(end));
      cursor = place.at + fresh.length;
    }
  }
  const lineEnd = lineEndOf(note);
  return note.slice(0, bomLengthOf(note)) + [...lines, ...last.flat()].map((line) => line + lineEnd).join('');
}

function placeOf(
  { lines: given, isAtEnd }: ToolHunk,
  lines: readonly string[],
  cursor: number,
  spend: Spend,
) {
  // Hermes skips the empty lines of a patch, and takes hunks in any order.
  const filled = given.filter((line) => line !== '');
  const readings = [
    [given, cursor],
    [withoutLastBlank(given), cursor],
    [filled, cursor],
    [filled, 0],
  ] as const;
  for (const [steps, from] of readings) {
    const old = steps.filter((step) => !step.startsWith('+')).map((step) => step.slice(1));
    const at = seek(
      lines,
      old,
      isAtEnd && old.length > 0 ? Math.max(0, lines.length - old.length) : from,
      spend,
    );
    if (at !== undefined) return { steps, at };
  }
  return undefined;
}

/** Drops a hunk's trailing empty line. Codex tolerates a hunk that mistakes the file's final line ending for one. */
function withoutLastBlank(steps: readonly string[]): string[] {
  const last = steps.map((step) => step.startsWith('+')).lastIndexOf(false);
  const isBlank = steps[last]?.slice(1) === '';
  const isKept = steps[last] !== '-' && last < steps.length - 1;
  return steps.flatMap((step, at) => (at !== last || !isBlank ? step : isKept ? '+' : []));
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

/** A hunk may match anywhere, so without this limit a patch with many hunks would take quadratic time. */
const MAX_PASSES = 200;
/** The work, in characters, that is always allowed, however short the note and the patch. */
const FREE_WORK = 5_000_000;
const WORK_PER_LINE = 10;

/** Counts the characters that are compared or copied, and throws when the limit is exceeded. */
type Spend = (work: number) => void;

function budgetFor(lines: readonly string[], path: string): Spend {
  let left = lines.reduce((sum, line) => sum + MAX_PASSES * (line.length + WORK_PER_LINE), FREE_WORK);
  return (work) => {
    if ((left -= work) < 0)
      throw new SignoffError('invalid-input', () => hookMessages.tooManyPasses(path, MAX_PASSES));
  };
}

/** Finds the line that a hint names. For Codex a hint is a whole line, and for Hermes any part of a line. */
function lineOfHint(lines: readonly string[], hint: string, from: number, spend: Spend): number {
  const holdsHint = (line: string) => {
    spend(line.length + WORK_PER_LINE);
    return line.includes(hint);
  };
  return seek(lines, [hint], from, spend) ?? lines.findIndex(holdsHint);
}

function seek(
  lines: readonly string[],
  wanted: readonly string[],
  from: number,
  spend: Spend,
): number | undefined {
  for (const spell of SPELLINGS) {
    const spelled = wanted.map(spell);
    const isSame = (line: string, found = '') => {
      spend(found.length + WORK_PER_LINE);
      return line === spell(found);
    };
    for (let at = from; at + wanted.length <= lines.length; at++) {
      if (spelled.every((line, offset) => isSame(line, lines[at + offset]))) return at;
    }
  }
  return undefined;
}
