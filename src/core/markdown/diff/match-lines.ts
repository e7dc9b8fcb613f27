/** Lines that both sides have. `before` and `after` are where they start, counted from 0. */
export interface Match {
  readonly before: number;
  readonly after: number;
  readonly count: number;
}

/** An array will do, and so will something that works a line out when it is asked for. */
export type Lines = Pick<readonly string[], 'length' | 'at'>;

/** How many lines ahead a match is sought before the whole rest is searched. */
const NEAR = 24;

/**
 * Finds the unchanged lines inside a hunk, which has some when `makePatch` gave up on a large change or when only line
 * ends differ. It does not find the shortest diff, but its work grows only with what has been asked for so far.
 */
export function* matchLines(before: Lines, after: Lines): Generator<Match> {
  let positions: Map<string, number> | undefined;
  const nearMatch = (old: number, fresh: number) => {
    for (let distance = 0; distance <= NEAR; distance++) {
      for (let skipped = 0; skipped <= distance; skipped++) {
        const [from, to] = [old + skipped, fresh + distance - skipped];
        const line = before.at(from);
        if (line !== undefined && line === after.at(to) && (distance === 0 || isTelling(line)))
          return [from, to] as const;
      }
    }
    return undefined;
  };
  // The nearest line that the new side has only once. Taking the first instead would follow a line that was moved far.
  const farMatch = (old: number, fresh: number) => {
    positions ??= uniquePositions(after);
    let [best, least]: [readonly [number, number] | undefined, number] = [undefined, Infinity];
    for (let from = old; from < before.length && from - old < least; from++) {
      const to = positions.get(before.at(from) ?? '') ?? -1;
      const distance = from - old + to - fresh;
      if (to >= fresh && distance < least) [best, least] = [[from, to], distance];
    }
    return best;
  };

  for (let [old, fresh] = [0, 0]; old < before.length && fresh < after.length;) {
    const found = nearMatch(old, fresh) ?? farMatch(old, fresh);
    if (!found) return;
    let [from, to] = found;
    while (from > old && to > fresh && before.at(from - 1) === after.at(to - 1))
      [from, to] = [from - 1, to - 1];
    let count = 0;
    while (from + count < before.length && before.at(from + count) === after.at(to + count)) count++;
    yield { before: from, after: to, count };
    [old, fresh] = [from + count, to + count];
  }
}

/** Blank lines, rules and fences are everywhere, and say nothing about where a text goes on. */
function isTelling(line: string): boolean {
  return /[^\s`~>|:*=-]/.test(line);
}

function uniquePositions(lines: Lines): Map<string, number> {
  const positions = new Map<string, number>();
  for (let at = 0; at < lines.length; at++) {
    const line = lines.at(at) ?? '';
    positions.set(line, positions.has(line) || !isTelling(line) ? -1 : at);
  }
  return positions;
}
