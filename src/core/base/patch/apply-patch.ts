import { BOM, withoutBom } from '../text/decode';
import { lineEndOf } from '../text/lines';
import { contextLines, lineFinder, type LineFinder } from './line-finder';
import { bareLines, endedLines, isUnended, type Hunk, type Patch } from './patch';

interface Placed {
  readonly start: number;
  readonly count: number;
  readonly after: string;
}

/** Applies a patch, byte for byte, to the text that it was made from. Gives null if a hunk does not fit. */
export function applyPatch(text: string, { hunks, unended }: Patch): string | null {
  const lines = endedLines(text);
  const placed = hunks.map(({ line, before, after }) => ({
    start: line - 1,
    count: endedLines(before).length,
    after,
  }));
  const fits = placed.every(
    ({ start, count }, at) => lines.slice(start, start + count).join('') === hunks[at]?.before,
  );
  const result = fits ? replaceLines(lines, placed) : null;
  return unended === 'after' || unended === 'both' ? (result?.replace(/\n$/, '') ?? null) : result;
}

/**
 * Applies a patch to a text that has changed since the patch was made, and skips hunks that are already applied. Gives
 * null when a hunk collides with such a change, or its position is uncertain.
 */
export function mergePatch(text: string, { hunks }: Patch): string | null {
  const body = withoutBom(text);
  const lineEnd = lineEndOf(body);
  const find = lineFinder(bareLines(body));
  const placed: Placed[] = [];
  for (const hunk of hunks) {
    const start = locateHunk(hunk, find);
    if (start === null) return null;
    const after = bareLines(hunk.after).map((line) => line + lineEnd);
    if (start !== 'done')
      placed.push({ start, count: endedLines(hunk.before).length, after: after.join('') });
  }
  const merged = replaceLines(endedLines(isUnended(body) ? body + lineEnd : body), placed);
  if (merged === null) return null;
  return (text.startsWith(BOM) ? BOM : '') + (isUnended(body) ? merged.replace(/\r?\n$/, '') : merged);
}

function replaceLines(lines: readonly string[], placed: readonly Placed[]): string | null {
  let result = '';
  let at = 0;
  for (const { start, count, after } of placed) {
    if (start < at || start > lines.length) return null;
    result += lines.slice(at, start).join('') + after;
    at = start + count;
  }
  return result + lines.slice(at).join('');
}

interface Anchor {
  readonly up: number;
  readonly down: number;
}

/**
 * Finds the line, counted from 0, at which a hunk belongs in a text that has changed. Gives `done` if the hunk is
 * already applied, and null if its position is uncertain.
 */
function locateHunk(hunk: Hunk, find: LineFinder): number | 'done' | null {
  const [above, below] = [bareLines(hunk.above), bareLines(hunk.below)];
  const [before, after] = [bareLines(hunk.before), bareLines(hunk.after)];
  const { around, over, under, alone } = anchorsOf(hunk);
  const positionsOf = (core: readonly string[], anchor: Anchor | undefined) => {
    const context = anchor && contextLines(above, below, anchor.up, anchor.down);
    return context ? find(context.above, core, context.below) : [];
  };
  const onlyPosition = (...anchors: (Anchor | undefined)[]) => {
    const [position = null, other] = new Set(
      anchors
        .map((anchor) => positionsOf(before, anchor))
        .flatMap((found) => (found.length === 1 ? found : [])),
    );
    return other === undefined ? position : null;
  };
  // A deletion leaves no new lines to look for. It counts as applied only if the lines around it are now adjacent.
  const signs =
    after.length > 0 ? [around, over, under] : [around, over && under && { up: over.up, down: under.down }];
  const done = () => (signs.some((anchor) => positionsOf(after, anchor).length > 0) ? 'done' : null);

  // The context on one side of an insertion still matches after it is applied, so check for that before using one side.
  if (before.length === 0) return onlyPosition(around) ?? done() ?? onlyPosition(over, under);

  // The line above says what a line is about. While it still exists, the same words elsewhere must not be taken for the
  // hunk: they may be the next entry's `status: open`.
  const isGone = (lines: readonly string[]) => {
    const nearest = lines.find((line) => line.trim() !== '');
    return nearest === undefined || find([], [nearest], []).length === 0;
  };
  const isLineAboveGone = isGone([...above].reverse());
  const fallback = isLineAboveGone && isGone(below) ? alone : undefined;
  return (
    onlyPosition(around) ??
    onlyPosition(over, isLineAboveGone ? under : undefined) ??
    done() ??
    onlyPosition(fallback)
  );
}

function anchorsOf({ anchors }: Hunk): Record<'around' | 'over' | 'under' | 'alone', Anchor | undefined> {
  const all = [...anchors.matchAll(/\b(\d+)\/(\d+)/g)].map(([, up, down]) => ({
    up: Number(up),
    down: Number(down),
  }));
  const having = (up: boolean, down: boolean) =>
    all.find((anchor) => anchor.up > 0 === up && anchor.down > 0 === down);
  return {
    around: having(true, true),
    over: having(true, false),
    under: having(false, true),
    alone: having(false, false),
  };
}
