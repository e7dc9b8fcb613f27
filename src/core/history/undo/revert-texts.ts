import { changedRanges } from '../../base/patch/make-patch';
import type { Collision, Side } from '../../base/patch/merge';
import { endedLines, isUnended } from '../../base/patch/patch';
import { revertText } from '../../markdown/edits/revert';
import type { FileTexts } from '../sets/file-texts';

/** Takes some changes, given the oldest first, out of a text. Null means that nothing is left of a file that they made. */
export function revertSteps(steps: readonly FileTexts[], current: string, winner: Side) {
  let text: string | null = current;
  const collisions: Collision[] = [];
  for (const { before, after } of [...steps].reverse()) {
    const merged = revertText(before ?? '', after ?? '', text ?? '', winner);
    text = before === null && merged.text === '' ? null : merged.text;
    collisions.push(...merged.collisions);
  }
  return { text, collisions };
}

/** The text `after` as it would be without these hunks of the patch from `before`. */
export function withoutHunks(before: string, after: string, chosen: readonly number[]): string {
  const lines = endedLines(before);
  const ranges = changedRanges(lines, endedLines(after));
  const kept = ranges.filter((_, at) => !chosen.includes(at));
  if (kept.length === 0 && chosen.length > 0) return before;
  let [text, done] = ['', 0];
  for (const { start, end, after: added } of kept) {
    text += lines.slice(done, start).join('') + added;
    done = end;
  }
  text += lines.slice(done).join('');
  const isEndUndone = ranges.at(-1)?.end === lines.length && chosen.includes(ranges.length - 1);
  return isUnended(isEndUndone ? before : after) ? text.replace(/\n$/, '') : text;
}

/** A text, followed by those lines of another that it lacks. */
export function withLinesOf(text: string, other: string): string {
  const lines = new Set(endedLines(text));
  return [...endedLines(text), ...endedLines(other).filter((line) => !lines.has(line))].join('');
}
