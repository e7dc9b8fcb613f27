import { BOM, withoutBom } from '../text/decode';
import { lineEndOf } from '../text/lines';
import { contextLines, lineFinder, type LineFinder } from './line-finder';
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
 * told for certain. A hunk that is already there is skipped.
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

/** The line, from 0, at which a hunk belongs in a text that has changed; `done` if it is there; null if in doubt. */
function locateHunk(hunk: Hunk, find: LineFinder): number | 'done' | null {
  const [above, below] = [bareLines(hunk.above), bareLines(hunk.below)];
  const [before, after] = [bareLines(hunk.before), bareLines(hunk.after)];
  const { around, over, under, alone } = anchorsOf(hunk);
  const placesOf = (core: readonly string[], anchor: Anchor | undefined) => {
    const context = anchor && contextLines(above, below, anchor.up, anchor.down);
    return context ? find(context.above, core, context.below) : [];
  };
  const onlyPlace = (...anchors: (Anchor | undefined)[]) => {
    const [place = null, other] = new Set(
      anchors.map((anchor) => placesOf(before, anchor)).flatMap((found) => (found.length === 1 ? found : [])),
    );
    return other === undefined ? place : null;
  };
  // Removed lines are known to be gone only by their neighbours now touching.
  const signs =
    after.length > 0 ? [around, over, under] : [around, over && under && { up: over.up, down: under.down }];
  const done = () => (signs.some((anchor) => placesOf(after, anchor).length > 0) ? 'done' : null);

  // One side of an insertion still matches once it has been made, so that must be looked for first.
  if (before.length === 0) return onlyPlace(around) ?? done() ?? onlyPlace(over, under);

  // What stands above a line says what it is about. While that is still there, the same words
  // under something else are a look-alike, such as the next entry's `status: open`.
  const isGone = (lines: readonly string[]) => {
    const nearest = lines.find((line) => line.trim() !== '');
    return nearest === undefined || find([], [nearest], []).length === 0;
  };
  const isAdrift = isGone([...above].reverse());
  const fallback = isAdrift && isGone(below) ? alone : undefined;
  return onlyPlace(around) ?? onlyPlace(over, isAdrift ? under : undefined) ?? done() ?? onlyPlace(fallback);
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
