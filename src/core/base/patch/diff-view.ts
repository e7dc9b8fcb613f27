import { diffArrays } from 'diff';
import { bareLines, type Hunk, type Patch } from './patch';

const SHOWN_CONTEXT = 2;
const MAX_MARKED_LENGTH = 20_000;
const MAX_CHANGED_WORDS = 400;
/** Chinese, Japanese and Thai put no spaces between words, so each of their characters counts as a word. */
const UNSPACED = '[\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff]';
/** A word includes the space after it. As tokens of their own, spaces would make any two sentences look alike. */
const WORD = `(?:(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}])+|[^\\n]) ?|\\n`;

export interface DiffLine {
  readonly kind: 'context' | 'removed' | 'added';
  readonly words: readonly { readonly text: string; readonly isChanged: boolean }[];
}

export interface DiffSection {
  readonly line: number;
  readonly lines: readonly DiffLine[];
}

/**
 * Lays out a patch for display: each hunk with its changed words marked, and a little context that is never repeated.
 */
export function diffView({ hunks }: Patch): DiffSection[] {
  const sections: { line: number; lines: DiffLine[] }[] = [];
  let shownUpTo = 0;
  hunks.forEach((hunk, at) => {
    const end = hunk.line - 1 + bareLines(hunk.before).length;
    const gap = hunk.line - 1 - shownUpTo;
    const above = gap > 0 ? bareLines(hunk.above).slice(-Math.min(gap, SHOWN_CONTEXT)) : [];
    const room = (hunks[at + 1]?.line ?? Infinity) - 1 - end;
    const below = bareLines(hunk.below).slice(0, Math.min(room, SHOWN_CONTEXT));
    const lines = [...plain('context', above), ...changedLines(hunk), ...plain('context', below)];
    const previous = sections[sections.length - 1];
    if (previous && gap <= SHOWN_CONTEXT) previous.lines = previous.lines.concat(lines);
    else sections.push({ line: hunk.line - above.length, lines });
    shownUpTo = end + below.length;
  });
  return sections;
}

/** Gives `diffView` as plain text, with `+` and `-` before the changed lines. */
export function diffLines(patch: Patch): string[] {
  const signs = { context: ' ', removed: '-', added: '+' };
  return diffView(patch).flatMap(({ line, lines }) => [
    `@@ line ${line}`,
    ...lines.map(({ kind, words }) => `${signs[kind]} ${words.map(({ text }) => text).join('')}`),
  ]);
}

function plain(kind: DiffLine['kind'], lines: readonly string[]): DiffLine[] {
  return lines.map((text) => ({ kind, words: [{ text, isChanged: false }] }));
}

function changedLines(hunk: Hunk): DiffLine[] {
  const [before, after] = [bareLines(hunk.before), bareLines(hunk.after)];
  const words = (lines: string[]) => lines.join('\n').match(new RegExp(WORD, 'gu')) ?? [];
  const isComparable =
    before.length > 0 && after.length > 0 && hunk.before.length + hunk.after.length <= MAX_MARKED_LENGTH;
  const parts = isComparable
    ? diffArrays(words(before), words(after), { maxEditLength: MAX_CHANGED_WORDS })
    : undefined;
  if (!parts) return [...plain('removed', before), ...plain('added', after)];

  const side = (kind: 'removed' | 'added') => {
    const lines: DiffLine['words'][number][][] = [[]];
    for (const part of parts.filter((each) => each[kind] || (!each.added && !each.removed))) {
      for (const [at, text] of part.value.join('').split('\n').entries()) {
        if (at > 0) lines.push([]);
        if (text !== '') lines[lines.length - 1]?.push({ text, isChanged: part[kind] });
      }
    }
    return lines.map((each) => ({ kind, words: each }));
  };
  return [...side('removed'), ...side('added')];
}
