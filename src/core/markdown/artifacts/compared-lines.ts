import { linesOf, withoutBareReturns } from '../../base/text/lines';

export interface ComparedLine {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
  readonly isFenced: boolean;
  /** Whether the other version lacks this line. A blank line never counts. */
  readonly differs: boolean;
}

export interface ComparedLines {
  readonly before: readonly ComparedLine[];
  readonly after: readonly ComparedLine[];
}

/** Marks the lines that only one version has. Unlike a diff it ignores their order, and so takes linear time. */
export function compareLines(before: string, after: string): ComparedLines {
  const [old, fresh] = [split(before), split(after)];
  const against = (lines: typeof old, others: typeof old) => {
    const known = new Set(['', ...others.map(({ text }) => text.trim())]);
    return lines.map(({ text, fence }, at) => ({
      text,
      number: at + 1,
      isFenced: fence !== null,
      differs: !known.has(text.trim()),
    }));
  };
  return { before: against(old, fresh), after: against(fresh, old) };
}

/** Fences are moved to the margin, so that those in lists and quotes count too. */
function split(text: string) {
  return linesOf(withoutBareReturns(text).replace(/^[ \t>]{1,40}(?=```|~~~)/gm, ''));
}
