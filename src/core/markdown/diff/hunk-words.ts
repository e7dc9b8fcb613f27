import type { Hunk } from '../../base/patch/patch';
import { diffWords, isAlike } from './diff-words';
import { matchLines } from './match-lines';
import { pairLines } from '../../base/patch/pair-lines';
import type { DiffSpan } from './rows';
import { splitLines } from './versions';

/**
 * Gives a hunk's old and new lines as spans, one list for each line, for a terminal to colour. A line that is like none
 * on the other side is one span. Line ends are left out, and control characters are not.
 */
export function hunkWords(hunk: Pick<Hunk, 'before' | 'after'>): Record<'removed' | 'added', DiffSpan[][]> {
  const [before, after] = [splitLines(hunk.before, false), splitLines(hunk.after, false)];
  const removed = before.map((text): DiffSpan[] => [{ kind: 'removed', text }]);
  const added = after.map((text): DiffSpan[] => [{ kind: 'added', text }]);
  const mark = (from: number, to: number) => {
    const spans = diffWords(before[from] ?? '', after[to] ?? '');
    if (!isAlike(spans)) return;
    removed[from] = spans.filter(({ kind }) => kind !== 'added');
    added[to] = spans.filter(({ kind }) => kind !== 'removed');
  };
  let [old, fresh] = [0, 0];
  for (const match of [
    ...matchLines(before, after),
    { before: before.length, after: after.length, count: 0 },
  ]) {
    for (const [from, to] of pairLines(before.slice(old, match.before), after.slice(fresh, match.after)))
      mark(old + from, fresh + to);
    for (let at = 0; at < match.count; at++) mark(match.before + at, match.after + at);
    [old, fresh] = [match.before + match.count, match.after + match.count];
  }
  return { removed, added };
}
