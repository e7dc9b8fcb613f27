import type { Hunk, Patch } from '../../base/patch/patch';
import { withoutBom } from '../../base/text/decode';

/** Stands for lines that are not known. No real line holds a line feed. */
export const UNKNOWN = '\n';

export interface Texts {
  readonly before?: string | undefined;
  readonly after?: string | undefined;
}

/** The lines from `start` up to `end`, counted from 0. */
export interface Range {
  start: number;
  end: number;
}

export interface Stretch {
  readonly before: Range;
  readonly after: Range;
}

/** Unchanged lines. If `unknown` is above 0, one `UNKNOWN` among them stands for that many. */
export interface Gap extends Stretch {
  readonly unknown: number;
}

/** The lines of both versions as far as they are known, and where the hunks lie in them. */
export interface Versions {
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly hunks: readonly Stretch[];
  /** One before each hunk, and one after the last. */
  readonly gaps: readonly Gap[];
  readonly isWhole: boolean;
}

/** Unlike `bareLines`, this keeps a BOM that is not the file's first character, so that it can be shown. */
export function splitLines(text: string, isTop: boolean): string[] {
  const lines = (isTop ? withoutBom(text) : text).split(text.includes('\r') ? /\r?\n/ : '\n');
  if (text === '' || text.endsWith('\n')) lines.pop();
  return lines;
}

/** Either text is enough, since the patch gives the other. One that the patch does not fit is ignored. */
export function versionsOf({ hunks }: Patch, texts: Texts): Versions {
  const changed = hunks.map(({ line, before, after }) => ({
    line,
    before: splitLines(before, line === 1),
    after: splitLines(after, line === 1),
  }));
  const whole = gapsIn(texts.before, 'before', changed) ?? gapsIn(texts.after, 'after', changed);
  const [before, after]: [string[], string[]] = [[], []];
  const append = (to: string[], lines: readonly string[]): Range => {
    for (const line of lines) to.push(line);
    return { start: to.length - lines.length, end: to.length };
  };
  const placed: Stretch[] = [];
  const gaps = (whole ?? gapsFromContext(hunks, changed)).map(({ lines, unknown }, at) => {
    const gap = { before: append(before, lines), after: append(after, lines), unknown };
    const hunk = changed[at];
    if (hunk) placed.push({ before: append(before, hunk.before), after: append(after, hunk.after) });
    return gap;
  });
  return { before, after, hunks: placed, gaps, isWhole: whole !== undefined };
}

interface ChangedLines {
  readonly line: number;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

interface GapLines {
  readonly lines: readonly string[];
  readonly unknown: number;
}

function gapsIn(text: string | undefined, side: keyof Texts, hunks: readonly ChangedLines[]) {
  if (text === undefined) return undefined;
  const lines = splitLines(text, true);
  const gaps: GapLines[] = [];
  let [end, shift] = [0, 0];
  for (const hunk of hunks) {
    const start = hunk.line - 1 + shift;
    const fits = hunk[side].every((line, at) => line === lines[start + at]);
    if (!fits || start < end || start > lines.length) return undefined;
    gaps.push({ lines: lines.slice(end, start), unknown: 0 });
    end = start + hunk[side].length;
    shift += hunk[side].length - hunk.before.length;
  }
  return [...gaps, { lines: lines.slice(end), unknown: 0 }];
}

function gapsFromContext(hunks: readonly Hunk[], changed: readonly ChangedLines[]): GapLines[] {
  let end = 0;
  const gaps = hunks.map(({ line, above }, at): GapLines => {
    const count = Math.max(0, line - 1 - end);
    const first = splitLines(hunks[at - 1]?.below ?? '', false).slice(0, count);
    const context = splitLines(above, true);
    const last = context.slice(Math.max(0, context.length - (count - first.length)));
    const unknown = count - first.length - last.length;
    end = line - 1 + (changed[at]?.before.length ?? 0);
    return { lines: [...first, ...(unknown > 0 ? [UNKNOWN] : []), ...last], unknown };
  });
  return [...gaps, { lines: splitLines(hunks.at(-1)?.below ?? '', false), unknown: 0 }];
}
