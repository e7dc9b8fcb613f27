import { diffArrays } from 'diff';
import { findSecrets } from '../secrets/find-secrets';
import { contextLines, lineFinder, type LineFinder } from './line-finder';
import { bareLines, endedLines, isUnended, type Hunk, type Patch } from './patch';

/**
 * How many lines of context a hunk gets. The larger size is used when the smaller does not make its position unique.
 */
const CONTEXT_SIZES = [3, 12];
/**
 * Diffing takes time in the square of the changed lines. With more than this many, the whole change becomes one hunk.
 */
const MAX_CHANGED_LINES = 1000;

/** The items from `start` up to `end` become the text `after`. */
export interface Range {
  readonly start: number;
  end: number;
  after: string;
}

export function makePatch(before: string, after: string): Patch {
  const lines = endedLines(before);
  const find = lineFinder(bareLines(before));
  const secret = linesWithSecrets(before);
  const hunks = changedRanges(lines, endedLines(after)).map((range) => anchored(range, lines, find, secret));
  const unended = isUnended(before)
    ? isUnended(after)
      ? 'both'
      : 'before'
    : isUnended(after)
      ? 'after'
      : undefined;
  return unended ? { hunks, unended } : { hunks };
}

/**
 * Finds the lines, counted from 0, that hold secrets. They are left out of a hunk's context, which would copy them into
 * a proposal.
 */
function linesWithSecrets(text: string): Set<number> {
  const spans = findSecrets(text).map(({ line, start, end }) => ({
    line,
    length: endedLines(text.slice(start, end)).length,
  }));
  return new Set(spans.flatMap(({ line, length }) => Array.from({ length }, (_, at) => line - 1 + at)));
}

export function changedRanges(before: readonly string[], after: readonly string[]): Range[] {
  let head = 0;
  let tail = 0;
  const shorter = Math.min(before.length, after.length);
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const [removed, added] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const parts = diffArrays(removed, added, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [{ start: head, end: head + removed.length, after: added.join('') }];

  const ranges: Range[] = [];
  let at = head;
  let open: Range | undefined;
  for (const part of parts) {
    if (!part.added && !part.removed) open = undefined;
    else if (!open) ranges.push((open = { start: at, end: at, after: '' }));
    if (!part.added) at += part.value.length;
    if (open && part.added) open.after += part.value.join('');
    else if (open) open.end = at;
  }
  return ranges;
}

function anchored(
  { start, end, after }: Range,
  lines: readonly string[],
  find: LineFinder,
  secret: ReadonlySet<number>,
): Hunk {
  const hunk = {
    line: start + 1,
    above: '',
    before: lines.slice(start, end).join(''),
    after,
    below: '',
    anchors: '',
  };
  const core = bareLines(hunk.before);
  for (const size of CONTEXT_SIZES) {
    let [from, to] = [start, end];
    while (from > Math.max(0, start - size) && !secret.has(from - 1)) from--;
    while (to < Math.min(lines.length, end + size) && !secret.has(to)) to++;
    hunk.above = lines.slice(from, start).join('');
    hunk.below = lines.slice(end, to).join('');
    const [above, below] = [bareLines(hunk.above), bareLines(hunk.below)];
    const maxUp = above.length + (from === 0 ? 1 : 0);
    const maxDown = below.length + (to === lines.length ? 1 : 0);
    const isAnchor = ([up = 0, down = 0]: number[]) => {
      const context = contextLines(above, below, up, down);
      // Blank lines alone do not identify a position.
      const telling = up + down === 0 ? core : [...context.above, ...context.below];
      return (
        telling.some((line) => line.trim() !== '') && find(context.above, core, context.below).length === 1
      );
    };
    const upTo = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
    const anchors = [
      [[maxUp, maxDown]].find(isAnchor),
      upTo(maxUp)
        .map((up) => [up, 0])
        .find(isAnchor),
      upTo(maxDown)
        .map((down) => [0, down])
        .find(isAnchor),
      [[0, 0]].find(isAnchor),
    ];
    hunk.anchors = anchors.flatMap((anchor) => anchor?.join('/') ?? []).join(' ');
    if (hunk.anchors !== '') break;
  }
  return hunk;
}
