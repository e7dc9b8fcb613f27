import * as z from 'zod/mini';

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
