/** Stand before the first line and after the last, so that "at the top" and "at the end" are anchors like any other. */
const TOP = '\n^';
const BOTTOM = '\n$';

/** Gives the places, from 0, at which `core` stands between the two runs of context. At most two are looked for. */
export type LineFinder = (
  above: readonly string[],
  core: readonly string[],
  below: readonly string[],
) => number[];

/** Only a huge note of repeating lines comes near this. Past it nothing is found, so nothing is merged. */
const MAX_COMPARISONS = 20_000_000;

export function lineFinder(lines: readonly string[]): LineFinder {
  const framed = [TOP, ...lines, BOTTOM];
  const places = new Map<string, number[]>();
  framed.forEach((line, at) => {
    if (!places.get(line)?.push(at)) places.set(line, [at]);
  });

  let comparisons = 0;
  return (above, core, below) => {
    const wanted = [...above, ...core, ...below];
    const counts = wanted.map((line) => places.get(line)?.length ?? 0);
    const rarest = counts.reduce((best, count, at) => (count < (counts[best] ?? 0) ? at : best), 0);
    const found: number[] = [];
    for (const place of places.get(wanted[rarest] ?? TOP) ?? []) {
      const start = place - rarest;
      const mismatch = wanted.findIndex((line, at) => framed[start + at] !== line);
      comparisons += mismatch < 0 ? wanted.length : mismatch + 1;
      if (comparisons > MAX_COMPARISONS) return [];
      if (mismatch < 0) found.push(start + above.length - 1);
      if (found.length === 2) break;
    }
    return found;
  };
}

/** `up` lines above a hunk and `down` below it. One more than the context holds reaches the text's top or bottom. */
export function contextLines(above: readonly string[], below: readonly string[], up: number, down: number) {
  return {
    above: [TOP, ...above].slice(above.length + 1 - up),
    below: [...below, BOTTOM].slice(0, down),
  };
}
