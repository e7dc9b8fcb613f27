import { BOM, withoutBom } from '../text/decode';
import { lineEndOf } from '../text/lines';
import { changedRanges, type Range } from './make-patch';
import { hasLikeLines, pairLines, type Pair } from './pair-lines';
import { endedLines, isUnended } from './patch';

/** Chinese, Japanese and Thai put no spaces between words, so each of their characters counts as one. */
const WORD = /(?:(?![\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{M}\p{N}])+|[^]/gu;
const MAX_WORD_MERGE_LENGTH = 200_000;
/** The rule below a table's header. Where that has changed, a row makes sense only with its header. */
const TABLE_RULE = /^\|? *:?-+:? *\|/m;

export type Side = 'ours' | 'theirs';

/** A place that both sides changed in different ways, with the lines that each has there. */
export interface Collision extends Readonly<Record<Side, string>> {
  readonly base: string;
}

export interface Merged {
  readonly text: string;
  readonly collisions: readonly Collision[];
}

/** Edits of both sides that touch one stretch of the base. */
interface Cluster extends Record<Side, Range[]> {
  readonly start: number;
  end: number;
}

/**
 * Merges two texts that were both made from `base`: by lines, and by words where both changed the same lines. At a
 * collision the result has the text of `winner`. A byte order mark or line ends that only one side changed stay so.
 */
export function mergeTexts(base: string, ours: string, theirs: string, winner: Side = 'ours'): Merged {
  const converted = convertedLineEnd(base, ours) ?? convertedLineEnd(base, theirs);
  const lineEnd = converted ?? lineEndOf([ours, base, theirs].find((text) => text.includes('\n')) ?? '');
  const linesOf = (text: string) => {
    const body = withoutBom(converted ? text.replace(/\r?\n/g, converted) : text);
    return endedLines(isUnended(body) ? body + lineEnd : body);
  };
  const lines = linesOf(base);
  const collisions: Collision[] = [];
  const merge = (cluster: Cluster) => {
    const sides = sidesOf(lines, cluster);
    return settled(sides, cluster) ?? (cluster.start === cluster.end ? both(sides) : mergeWords(sides));
  };
  const choose = (cluster: Cluster) => {
    const sides = sidesOf(lines, cluster);
    collisions.push(sides);
    return sides[winner];
  };
  // The choice is only about the lines that both changed, and not about those that one side changed beside them.
  const lineByLine = (cluster: Cluster) => {
    const [ours, theirs] = [splitByLine(lines, cluster.ours), splitByLine(lines, cluster.theirs)];
    const sides = sidesOf(lines, cluster);
    if (!ours || !theirs || TABLE_RULE.test(sides.base + sides.ours + sides.theirs)) return choose(cluster);
    const parts = clustersOf(ours, theirs, false);
    return joined(lines, parts, (part) => merge(part) ?? choose(part), cluster.start, cluster.end);
  };
  const clusters = clustersOf(
    changedRanges(lines, linesOf(ours)),
    changedRanges(lines, linesOf(theirs)),
    false,
  );
  const merged = joined(lines, clusters, (cluster) => merge(cluster) ?? lineByLine(cluster));
  const holds = (test: (text: string) => boolean) => test(test(ours) === test(base) ? theirs : ours);
  const body = holds((text) => isUnended(withoutBom(text))) ? merged.replace(/\r?\n$/, '') : merged;
  return { text: (holds((text) => text.startsWith(BOM)) ? BOM : '') + body, collisions };
}

/** The line end that a side has given to every line, in place of the one that every line of the base has. */
function convertedLineEnd(base: string, side: string): string | undefined {
  const [old, fresh] = [new Set(base.match(/\r?\n/g)), new Set(side.match(/\r?\n/g))];
  const [lineEnd = ''] = fresh;
  return old.size === 1 && fresh.size === 1 && !old.has(lineEnd) ? lineEnd : undefined;
}

/** Two insertions at one place do not collide. One may hold the other, if it was typed in again. */
function both({ ours, theirs }: Collision): string {
  return `\n${ours}`.includes(`\n${theirs}`) ? ours : theirs + ours;
}

function mergeWords({ base, ours, theirs }: Collision): string | undefined {
  if (base.length + ours.length + theirs.length > MAX_WORD_MERGE_LENGTH) return undefined;
  const wordsOf = (text: string) => text.match(WORD) ?? [];
  const words = wordsOf(base);
  let collides = false;
  const clusters = clustersOf(
    changedRanges(words, wordsOf(ours)),
    changedRanges(words, wordsOf(theirs)),
    true,
  );
  const text = joined(words, clusters, (cluster) => {
    const result = settled(sidesOf(words, cluster), cluster);
    collides ||= result === undefined;
    return result ?? '';
  });
  return collides ? undefined : text;
}

/**
 * Gives each line that was reworded a range of its own, apart from the lines that came or went around it. Gives undefined
 * if a line may have moved, since taking only one end of a move would double or lose it.
 */
function splitByLine(lines: readonly string[], ranges: readonly Range[]): Range[] | undefined {
  const parts: Range[] = [];
  const gone: string[][] = [];
  const come: string[][] = [];
  for (const { start, end, after } of ranges) {
    const [removed, added] = [lines.slice(start, end), endedLines(after)];
    let [old, fresh] = [0, 0];
    const cutAt = (cut: Pair) => {
      const part = { start: start + old, end: start + cut[0], after: added.slice(fresh, cut[1]).join('') };
      if (part.start < part.end || part.after !== '') parts.push(part);
      [old, fresh] = cut;
    };
    for (const pair of [...pairLines(removed, added), [removed.length, added.length] as const]) {
      gone.push(removed.slice(old, pair[0]));
      come.push(added.slice(fresh, pair[1]));
      cutAt(pair);
      if (pair[0] < removed.length) cutAt([pair[0] + 1, pair[1] + 1]);
    }
  }
  return hasLikeLines(gone.flat(), come.flat()) ? undefined : parts;
}

/** The text of a cluster that needs no choice. */
function settled({ ours, theirs }: Collision, cluster: Cluster): string | undefined {
  if (cluster.theirs.length === 0 || ours === theirs) return ours;
  if (cluster.ours.length === 0) return theirs;
  return [...cluster.ours, ...cluster.theirs].every(({ after }) => after === '') ? '' : undefined;
}

/** Lines that only touch are independent. Words that touch are not, since together they may read as neither side meant. */
function clustersOf(ours: readonly Range[], theirs: readonly Range[], joinsTouching: boolean): Cluster[] {
  const edits = [
    ...ours.map((range) => ({ range, side: 'ours' as const })),
    ...theirs.map((range) => ({ range, side: 'theirs' as const })),
  ].sort((a, b) => a.range.start - b.range.start || a.range.end - b.range.end);
  const clusters: Cluster[] = [];
  for (const { range, side } of edits) {
    const { start, end } = range;
    let cluster = clusters.at(-1);
    const touches = cluster?.end === start && (joinsTouching || (cluster.start === start && start === end));
    if (!cluster || (start >= cluster.end && !touches))
      clusters.push((cluster = { start, end, ours: [], theirs: [] }));
    cluster[side].push(range);
    cluster.end = Math.max(cluster.end, end);
  }
  return clusters;
}

function sidesOf(items: readonly string[], { start, end, ours, theirs }: Cluster): Collision {
  const applied = (ranges: readonly Range[]) => joined(items, ranges, ({ after }) => after, start, end);
  return { base: applied([]), ours: applied(ours), theirs: applied(theirs) };
}

/** Joins the items from `from` up to `to`, with each of the stretches replaced. */
function joined<Stretch extends Pick<Range, 'start' | 'end'>>(
  items: readonly string[],
  stretches: readonly Stretch[],
  textOf: (stretch: Stretch) => string,
  from = 0,
  to = items.length,
): string {
  let [text, at] = ['', from];
  for (const stretch of stretches) {
    text += items.slice(at, stretch.start).join('') + textOf(stretch);
    at = stretch.end;
  }
  return text + items.slice(at, to).join('');
}
