import { changedRanges } from '../../../src/core/base/patch/make-patch';

const CONTEXT_LINES = 3;

/** Lines that stay, and then the lines that change. Each has its line end, if the text gives it one. */
export interface Run {
  readonly same: readonly string[];
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

export interface DiffHunk {
  readonly oldStart: number;
  readonly newStart: number;
  oldLines: number;
  newLines: number;
  readonly runs: Run[];
}

/** The library's own comparison has no bound on its time, and this one agrees with the lines that `changes` counts. */
export function hunksOf(before: string, after: string): DiffHunk[] {
  const old = linesOf(before);
  const ranges = changedRanges(old, linesOf(after));
  const hunks: DiffHunk[] = [];
  let [shown, shift] = [0, 0];
  for (const [at, { start, end, after: text }] of ranges.entries()) {
    const from = Math.max(shown, start - CONTEXT_LINES);
    const to = Math.min(end + CONTEXT_LINES, ranges[at + 1]?.start ?? old.length);
    let hunk = hunks.at(-1);
    if (!hunk || from > shown) {
      hunk = { oldStart: from + 1, newStart: from + 1 + shift, oldLines: 0, newLines: 0, runs: [] };
      hunks.push(hunk);
    }
    const [removed, added] = [old.slice(start, end), linesOf(text)];
    hunk.runs.push(
      { same: old.slice(from, start), removed, added },
      { same: old.slice(end, to), removed: [], added: [] },
    );
    hunk.oldLines += to - from;
    hunk.newLines += to - from + added.length - removed.length;
    [shown, shift] = [to, shift + added.length - removed.length];
  }
  return hunks;
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
