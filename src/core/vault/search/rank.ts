import { compareText } from '../../base/paths';
import type { SearchTerm } from './query';
import { Scorer } from './score';
import type { SearchNote } from './search-note';
import type { Tally } from './tally';

/**
 * Gives the best `count` of the matches, which are places among the notes. Ties are ordered by path, so that pages do not
 * overlap.
 */
export function rankMatches(
  notes: readonly SearchNote[],
  matches: readonly number[],
  tallies: readonly Tally[],
  whole: SearchTerm,
  count: number,
): number[] {
  const scorer = new Scorer(notes, tallies, whole);
  const ceilings = new Float64Array(matches.map((at) => scorer.scoreAt(at, true)));
  const scoredBetween = (least: number, limit: number) =>
    matches
      .filter((_, each) => (ceilings[each] ?? 0) >= least && (ceilings[each] ?? 0) < limit)
      .map((at) => ({ at, path: notes[at]?.path ?? '', score: scorer.scoreAt(at, false) }));
  const best = (scored: ReturnType<typeof scoredBetween>) =>
    scored.sort((a, b) => b.score - a.score || compareText(a.path, b.path)).slice(0, count);

  // A common word is in thousands of notes. The most promising are scored first, then only those that could beat them.
  const promising = ceilings.slice().sort().at(-count) ?? 0;
  const first = best(scoredBetween(promising, Infinity));
  const toBeat = first[count - 1]?.score ?? 0;
  return best([...first, ...scoredBetween(toBeat, promising)]).map(({ at }) => at);
}
