import { lineEndOf } from '../notes/lines';
import { BOM, withoutBom } from '../text/decode';
import { lineFinder, reach, type LineFinder } from './line-finder';
import { bareLines, endedLines, isUnended, type Hunk, type Patch } from './patch';

interface Placed {
  readonly start: number;
  readonly count: number;
  readonly after: string;
}

/** On the very text that the patch was made from, to the byte. Null if it is another text after all. */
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
 * On a text that has changed since. Null when it has changed at the same place as a hunk, or that place cannot be
 * told for certain. A hunk that is already there is skipped. With `followMoves`, lines are changed wherever they have gone.
 */
export function mergePatch(text: string, { hunks }: Patch, { followMoves = false } = {}): string | null {
  const body = withoutBom(text);
  const lineEnd = lineEndOf(body);
  const find = lineFinder(bareLines(body));
  const placed: Placed[] = [];
  for (const hunk of hunks) {
    const start = locate(hunk, find, followMoves);
    if (start === null) return null;
    const after = bareLines(hunk.after).map((line) => line + lineEnd);
    if (start !== 'done')
      placed.push({ start, count: endedLines(hunk.before).length, after: after.join('') });
  }
  const merged = replaceLines(endedLines(isUnended(body) ? body + lineEnd : body), placed);
  if (merged === null) return null;
  return (text.startsWith(BOM) ? BOM : '') + (isUnended(body) ? merged.replace(/\r?\n$/, '') : merged);
}

function locate(hunk: Hunk, find: LineFinder, followMoves: boolean): number | 'done' | null {
  const [above, before, after, below] = [hunk.above, hunk.before, hunk.after, hunk.below].map(bareLines) as [
    string[],
    string[],
    string[],
    string[],
  ];
  const anchors = [...hunk.anchors.matchAll(/(\d+)\/(\d+)/g)].map(([, up, down]) => ({
    up: Number(up),
    down: Number(down),
  }));
  const placesOf = (core: readonly string[], { up, down }: { up: number; down: number }) => {
    const context = reach(above, below, up, down);
    return find(context.above, core, context.below);
  };
  const onlyPlace = (chosen: typeof anchors) => {
    const places = new Set(
      chosen.map((anchor) => placesOf(before, anchor)).flatMap((found) => (found.length === 1 ? found : [])),
    );
    return places.size === 1 ? ([...places][0] ?? null) : null;
  };
  const bothSides = anchors.filter(({ up, down }) => up > 0 && down > 0);
  const oneSide = anchors.filter(({ up, down }) => up > 0 !== down > 0);
  const nearest = {
    up: oneSide.find(({ up }) => up)?.up ?? 0,
    down: oneSide.find(({ down }) => down)?.down ?? 0,
  };
  // Removed lines are known to be gone only by their neighbours now touching.
  const signs = [...bothSides, ...(after.length > 0 ? oneSide : nearest.up && nearest.down ? [nearest] : [])];
  const done = () => (signs.some((anchor) => placesOf(after, anchor).length > 0) ? 'done' : null);

  // One side of an insertion still matches once it has been made, so it must be looked for first.
  if (before.length === 0) return onlyPlace(bothSides) ?? done() ?? onlyPlace(oneSide);
  const alone = followMoves ? anchors.filter(({ up, down }) => up + down === 0) : [];
  return onlyPlace(bothSides) ?? onlyPlace(oneSide) ?? onlyPlace(alone) ?? done();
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
