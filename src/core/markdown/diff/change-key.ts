import { textHash } from '../../base/hash';
import type { Patch } from '../../base/patch/patch';
import { diffWords } from './diff-words';

/** A set may have thousands of files, and a key is made for each. */
const MAX_HUNKS = 50;
const MAX_LENGTH = 10_000;

/**
 * Gives a short text that is equal for patches which remove and add the same words, wherever and however often they do
 * it. Gives undefined for a change that is too large to compare.
 */
export function changeKey({ hunks, unended }: Patch): string | undefined {
  const length = hunks.reduce((sum, { before, after }) => sum + before.length + after.length, 0);
  if (hunks.length > MAX_HUNKS || length > MAX_LENGTH) return undefined;
  const edits = new Set<string>(hunks.length === 0 && unended !== 'both' && unended ? [unended] : []);
  for (const { before, after } of hunks) {
    const spans = diffWords(before, after);
    // Where a space falls beside a word depends on the text around it.
    const words = (at: number, wanted: string) => {
      const { kind, text = '' } = spans[at] ?? {};
      return kind === wanted ? text.trim().replaceAll('\r\n', '\n') || text : '';
    };
    spans.forEach(({ kind }, at) => {
      if (kind === 'removed') edits.add(JSON.stringify([words(at, 'removed'), words(at + 1, 'added')]));
      else if (kind === 'added' && spans[at - 1]?.kind !== 'removed')
        edits.add(JSON.stringify(['', words(at, 'added')]));
    });
  }
  return textHash([...edits].sort().join('\n'));
}
