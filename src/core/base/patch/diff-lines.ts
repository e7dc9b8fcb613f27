import { bareLines, type Patch } from './patch';

const SHOWN_CONTEXT = 2;

/** Gives a patch as plain text, with `+` and `-` before the changed lines, and a little context that is never repeated. */
export function diffLines({ hunks }: Patch): string[] {
  const signed = (sign: string, lines: readonly string[]) => lines.map((line) => `${sign} ${line}`);
  let shownUpTo = 0;
  return hunks.flatMap((hunk, at) => {
    const before = bareLines(hunk.before);
    const end = hunk.line - 1 + before.length;
    const gap = hunk.line - 1 - shownUpTo;
    const above = gap > 0 ? bareLines(hunk.above).slice(-Math.min(gap, SHOWN_CONTEXT)) : [];
    const room = (hunks[at + 1]?.line ?? Infinity) - 1 - end;
    const below = bareLines(hunk.below).slice(0, Math.min(room, SHOWN_CONTEXT));
    shownUpTo = end + below.length;
    return [
      ...(at > 0 && gap <= SHOWN_CONTEXT ? [] : [`@@ line ${hunk.line - above.length}`]),
      ...signed(' ', above),
      ...signed('-', before),
      ...signed('+', bareLines(hunk.after)),
      ...signed(' ', below),
    ];
  });
}
