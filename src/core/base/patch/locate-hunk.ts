import { reach, type LineFinder } from './line-finder';
import { bareLines, type Hunk } from './patch';

interface Anchor {
  readonly up: number;
  readonly down: number;
}

/** The line, from 0, at which a hunk belongs in a text that has changed; `done` if it is there; null if in doubt. */
export function locateHunk(hunk: Hunk, find: LineFinder): number | 'done' | null {
  const [above, below] = [bareLines(hunk.above), bareLines(hunk.below)];
  const [before, after] = [bareLines(hunk.before), bareLines(hunk.after)];
  const { around, over, under, alone } = anchorsOf(hunk);
  const placesOf = (core: readonly string[], anchor: Anchor | undefined) => {
    const context = anchor && reach(above, below, anchor.up, anchor.down);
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
