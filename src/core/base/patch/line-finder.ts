import { addTo } from '../groups';

/** These stand for lines before the first and after the last, so that the ends of a text can serve as context too. */
const TOP = '\n^';
const BOTTOM = '\n$';

/** Finds the lines, counted from 0, at which `core` stands between `above` and `below`. It stops after two matches. */
export type LineFinder = (
  above: readonly string[],
  core: readonly string[],
  below: readonly string[],
) => number[];

/** Only a huge note of repeating lines comes near this limit. Past it nothing is found, so the merge is refused. */
const MAX_COMPARISONS = 20_000_000;

export function lineFinder(lines: readonly string[]): LineFinder {
  const framed = [TOP, ...lines, BOTTOM];
  const positions = new Map<string, number[]>();
  framed.forEach((line, at) => {
    addTo(positions, line, at);
  });

  let comparisons = 0;
  return (above, core, below) => {
    const wanted = [...above, ...core, ...below];
    const counts = wanted.map((line) => positions.get(line)?.length ?? 0);
    const rarest = counts.reduce((best, count, at) => (count < (counts[best] ?? 0) ? at : best), 0);
    const found: number[] = [];
    for (const position of positions.get(wanted[rarest] ?? TOP) ?? []) {
      const start = position - rarest;
      const mismatch = wanted.findIndex((line, at) => framed[start + at] !== line);
      comparisons += mismatch < 0 ? wanted.length : mismatch + 1;
      if (comparisons > MAX_COMPARISONS) return [];
      if (mismatch < 0) found.push(start + above.length - 1);
      if (found.length === 2) break;
    }
    return found;
  };
}

/**
 * Takes `up` lines from above a hunk and `down` from below it. Asking for one more than there are adds `TOP` or
 * `BOTTOM`.
 */
export function contextLines(above: readonly string[], below: readonly string[], up: number, down: number) {
  return {
    above: [TOP, ...above].slice(above.length + 1 - up),
    below: [...below, BOTTOM].slice(0, down),
  };
}
