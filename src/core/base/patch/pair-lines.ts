import { lazy } from '../lazy';

/** The positions of an old line and of the new line that it became. */
export type Pair = readonly [before: number, after: number];

/** Every old line is compared with every new one, so a large hunk is taken in windows of this many comparisons. */
const MAX_COMPARISONS = 1600;
const MAX_WINDOW = 400;
/** A paragraph is judged by its start. */
const JUDGED_LENGTH = 600;
const MIN_LIKENESS = 0.35;

/** Each character of Chinese, Japanese or Thai counts as a word here, which is much quicker than finding their words. */
const wordPattern = lazy(() => {
  const unspaced = '[\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff]';
  return new RegExp(`${unspaced}|(?:(?!${unspaced})[\\p{L}\\p{M}\\p{N}])+`, 'gu');
});

/** Pairs the paragraphs of two sides by likeness, keeping their order. One that is like no other is left out. */
export function* pairLines(before: readonly string[], after: readonly string[]): Generator<Pair> {
  if (before.length === 1 && after.length === 1) {
    yield [0, 0];
    return;
  }
  const side = Math.sqrt(MAX_COMPARISONS);
  const windowFor = (others: number) => Math.min(MAX_WINDOW, Math.max(side, MAX_COMPARISONS / others));
  for (let [old, fresh] = [0, 0]; old < before.length && fresh < after.length;) {
    const pairs = bestPairs(
      before.slice(old, old + windowFor(after.length - fresh)),
      after.slice(fresh, fresh + windowFor(before.length - old)),
    );
    for (const [from, to] of pairs) yield [old + from, fresh + to];
    const last = pairs.at(-1);
    if (!last) return;
    [old, fresh] = [old + last[0] + 1, fresh + last[1] + 1];
  }
}

/** Whether a line of one side is like one of the other. Sides that are too long to compare are taken to have one. */
export function hasLikeLines(one: readonly string[], other: readonly string[]): boolean {
  return one.length * other.length > MAX_COMPARISONS || bestPairs(one, other).length > 0;
}

/** Finds the pairs with the greatest likeness in all, as one finds a longest common subsequence. */
function bestPairs(before: readonly string[], after: readonly string[]): Pair[] {
  const [old, fresh] = [before.map(wordsOf), after.map(wordsOf)];
  const width = after.length + 1;
  const totals = new Float64Array((before.length + 1) * width);
  const total = (from: number, to: number) => totals[from * width + to] ?? 0;
  for (const [from, words] of [...old.entries()].reverse()) {
    for (let to = after.length - 1; to >= 0; to--) {
      const score = likeness(words, fresh[to] ?? words);
      const paired = score < MIN_LIKENESS ? 0 : score + total(from + 1, to + 1);
      totals[from * width + to] = Math.max(paired, total(from + 1, to), total(from, to + 1));
    }
  }
  const pairs: Pair[] = [];
  for (let [from, to] = [0, 0]; total(from, to) > 0;) {
    if (total(from, to) === total(from + 1, to)) from++;
    else if (total(from, to) === total(from, to + 1)) to++;
    else pairs.push([from++, to++]);
  }
  return pairs;
}

function wordsOf(line: string): Set<string> {
  return new Set(line.slice(0, JUDGED_LENGTH).toLowerCase().match(wordPattern()));
}

/** From 0 to 1. It is the cosine, which still knows a sentence that has grown into a paragraph. */
function likeness(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared++;
  return shared && shared / Math.sqrt(one.size * other.size);
}
