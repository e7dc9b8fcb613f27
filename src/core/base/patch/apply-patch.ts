import { lineEndOf } from '../notes/lines';
import { BOM, withoutBom } from '../text/decode';
import { lineFinder } from './line-finder';
import { locateHunk } from './locate-hunk';
import { bareLines, endedLines, isUnended, type Patch } from './patch';

interface Placed {
  readonly start: number;
  readonly count: number;
  readonly after: string;
}

/** On the very text that the patch was made from, to the byte. Null if it is another text after all. */
export function applyPatch(text: string, { hunks, unended }: Patch): string | null {
  const lines = endedLines(text);
  const placed = hunks.map(({ line, before, after }) => ({
    start: line - 1,
    count: endedLines(before).length,
    after,
  }));
  const fits = placed.every(
    ({ start, count }, at) => lines.slice(start, start + count).join('') === hunks[at]?.before,
  );
  const result = fits ? replaceLines(lines, placed) : null;
  return unended === 'after' || unended === 'both' ? (result?.replace(/\n$/, '') ?? null) : result;
}

/**
 * On a text that has changed since. Null when it has changed at the same place as a hunk, or that place cannot be
 * told for certain. A hunk that is already there is skipped.
 */
export function mergePatch(text: string, { hunks }: Patch): string | null {
  const body = withoutBom(text);
  const lineEnd = lineEndOf(body);
  const find = lineFinder(bareLines(body));
  const placed: Placed[] = [];
  for (const hunk of hunks) {
    const start = locateHunk(hunk, find);
    if (start === null) return null;
    const after = bareLines(hunk.after).map((line) => line + lineEnd);
    if (start !== 'done')
      placed.push({ start, count: endedLines(hunk.before).length, after: after.join('') });
  }
  const merged = replaceLines(endedLines(isUnended(body) ? body + lineEnd : body), placed);
  if (merged === null) return null;
  return (text.startsWith(BOM) ? BOM : '') + (isUnended(body) ? merged.replace(/\r?\n$/, '') : merged);
}

function replaceLines(lines: readonly string[], placed: readonly Placed[]): string | null {
  let result = '';
  let at = 0;
  for (const { start, count, after } of placed) {
    if (start < at || start > lines.length) return null;
    result += lines.slice(at, start).join('') + after;
    at = start + count;
  }
  return result + lines.slice(at).join('');
}
