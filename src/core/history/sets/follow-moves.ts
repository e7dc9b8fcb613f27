import { addTo } from '../../base/groups';
import { memoizeWeakly } from '../../base/lazy';
import type { ChangeSet } from './change-sets';

export interface Move {
  readonly from: string;
  readonly to: string;
  readonly seenAt: number;
}

/** Every move in the sets, by the path that it left and by the one that it reached, the oldest first. */
const movesIn = memoizeWeakly((sets: readonly ChangeSet[]) => {
  const moves = [...sets]
    .reverse()
    .flatMap(({ files }) =>
      files.flatMap(({ steps }) =>
        steps.flatMap(({ from, path, changes }): Move[] =>
          from ? [{ from, to: path, seenAt: changes[0].seenAt }] : [],
        ),
      ),
    );
  const by = (end: 'from' | 'to') => {
    const found = new Map<string, Move[]>();
    for (const move of moves) addTo(found, move[end], move);
    return found;
  };
  return { order: new Map(moves.map((move, at) => [move, at])), from: by('from'), to: by('to') };
});

/** Where the file that was at `path` at that time has gone since. */
export function pathNow(sets: readonly ChangeSet[], path: string, since: number): string {
  const { from, order } = movesIn(sets);
  let [place, passed] = [path, -1];
  for (;;) {
    const move = from.get(place)?.find((each) => each.seenAt > since && (order.get(each) ?? 0) > passed);
    if (!move) return place;
    [place, passed] = [move.to, order.get(move) ?? 0];
  }
}

/** The moves that brought a file to `path`, the newest first. */
export function movesTo(sets: readonly ChangeSet[], path: string): Move[] {
  const { to, order } = movesIn(sets);
  const moves: Move[] = [];
  for (let [place, passed] = [path, Infinity]; ;) {
    const move = to
      .get(place)
      ?.filter((each) => (order.get(each) ?? 0) < passed)
      .at(-1);
    if (!move) return moves;
    moves.push(move);
    [place, passed] = [move.from, order.get(move) ?? 0];
  }
}
