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
  /** The amounts of context, as `above/below` in lines, with which `before` stood only once in that text. */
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

/** Each with its line end, which the last is given if it lacks one. */
export function endedLines(text: string): string[] {
  return (isUnended(text) ? `${text}\n` : text).match(/[^\n]*\n/g) ?? [];
}

/** Lines are compared without what an editor or git changes unasked: the line end and a BOM. */
export function bareLines(text: string): string[] {
  return endedLines(text).map((line) => line.replace(/^\ufeff|\r?\n$/g, ''));
}

export function countChanges({ hunks }: Patch): { added: number; removed: number } {
  const count = (side: 'before' | 'after') =>
    hunks.reduce((sum, hunk) => sum + endedLines(hunk[side]).length, 0);
  return { added: count('after'), removed: count('before') };
}

/** A patch with one hunk's new lines as the person typed them, in a text box that knows only LF. */
export function withHunkText(patch: Patch, index: number, text: string): Patch {
  const hunks = patch.hunks.map((hunk, at) => {
    if (at !== index) return hunk;
    const lineEnd = lineEndOf(hunk.above + hunk.before + hunk.after + hunk.below);
    // The last line of a note without a final line end has a bare LF, which is taken off again.
    const lastEnd = hunk.after !== '' && !hunk.after.endsWith('\r\n') ? '\n' : lineEnd;
    const lines = text === '' ? '' : text.replaceAll('\n', lineEnd) + lastEnd;
    return { ...hunk, after: (hunk.after.startsWith(BOM) ? BOM : '') + lines };
  });
  return { ...patch, hunks };
}
