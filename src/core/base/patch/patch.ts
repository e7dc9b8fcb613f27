import * as z from 'zod/mini';
import { BOM } from '../text/decode';
import { lineEndOf } from '../text/lines';

const hunkSchema = z.object({
  /** Where `before` starts in the text that the patch was made from, from 1. */
  line: z.int().check(z.positive()),
  above: z.string(),
  before: z.string(),
  after: z.string(),
  below: z.string(),
  /** The amounts of context that make `before` unique in that text, each written as `lines above/lines below`. */
  anchors: z.string(),
});

/** Every line of a hunk has its line end. `unended` says which of the two texts lacks a final one. */
export const patchSchema = z.object({
  hunks: z.array(hunkSchema),
  unended: z.optional(z.enum(['before', 'after', 'both'])),
});

export type Hunk = z.output<typeof hunkSchema>;
export type Patch = z.output<typeof patchSchema>;

export function isUnended(text: string): boolean {
  return text !== '' && !text.endsWith('\n');
}

/** Splits a text into lines that keep their line ends. The last line gets one if it has none. */
export function endedLines(text: string): string[] {
  return (isUnended(text) ? `${text}\n` : text).match(/[^\n]*\n/g) ?? [];
}

/** Splits a text into lines for comparing, without line ends or a BOM, which editors and Git change unasked. */
export function bareLines(text: string): string[] {
  return endedLines(text).map((line) => line.replace(/^\ufeff|\r?\n$/g, ''));
}

export function countChanges({ hunks }: Patch): { added: number; removed: number } {
  const count = (side: 'before' | 'after') =>
    hunks.reduce((sum, hunk) => sum + endedLines(hunk[side]).length, 0);
  return { added: count('after'), removed: count('before') };
}

/** A hunk's new lines, as a text box shows them. */
export function hunkText({ after }: Hunk): string {
  return bareLines(after).join('\n');
}

/**
 * Replaces one hunk's new lines with what the person typed. A text box gives LF, so the note's own line ends are
 * restored.
 */
export function withHunkText(patch: Patch, index: number, text: string): Patch {
  const hunks = patch.hunks.map((hunk, at) => {
    if (at !== index) return hunk;
    const lineEnd = lineEndOf(hunk.above + hunk.before + hunk.after + hunk.below);
    // If the note has no final line end, the hunk's last line ends in a plain LF, which `applyPatch` removes again.
    const lastEnd = hunk.after !== '' && !hunk.after.endsWith('\r\n') ? '\n' : lineEnd;
    const lines = text === '' ? '' : text.replaceAll('\n', lineEnd) + lastEnd;
    return { ...hunk, after: (hunk.after.startsWith(BOM) ? BOM : '') + lines };
  });
  return { ...patch, hunks };
}
