import * as z from 'zod/mini';
import { textHash } from '../../base/hash';
import { applyPatch, mergePatch } from '../../base/patch/apply-patch';
import { patchSchema } from '../../base/patch/patch';
import { readProperties } from '../../markdown/properties/read-properties';
import type { LogEntry } from '../log/log-entry';

/** `path` is where the note is after the move. */
const relinkSchema = z.object({ path: z.string(), patch: patchSchema });

export type Relink = z.output<typeof relinkSchema>;

export const reverseSchema = z.discriminatedUnion('kind', [
  /** `unstamp` is applied before `patch`, and undoes the automatic update of the last-changed property. */
  z.object({ kind: z.literal('patch'), patch: patchSchema, unstamp: z.optional(patchSchema) }),
  /** The note was new. With a patch, its original lines can be removed even after others were added. */
  z.object({ kind: z.literal('remove'), patch: z.optional(patchSchema) }),
  /** Holds the whole earlier text. It is used when an undo removed the note, or when a patch would be too large. */
  z.object({ kind: z.literal('restore'), text: z.string() }),
  /** The note moved from the entry's first path to its second. `relinks` give rewritten links their old spelling. */
  z.object({ kind: z.literal('move-back'), relinks: z.optional(z.array(relinkSchema)) }),
]);

export type Reverse = z.output<typeof reverseSchema>;

/** A write that can be taken back. */
export interface Journal {
  readonly entry: LogEntry;
  readonly reverse: Reverse;
}

export function hashOf(text: string | null): string | undefined {
  return text === null ? undefined : textHash(text);
}

/**
 * A note's text with one write undone, where null means no note. `exact` is set when nothing else has changed since.
 * Returns undefined when later edits conflict with the undo.
 */
export function reversed(
  { entry, reverse }: Journal,
  current: string | null,
): { text: string | null; exact: boolean } | undefined {
  if (reverse.kind === 'move-back') return undefined;
  if (hashOf(current) === entry.before) return { text: current, exact: true };
  if (hashOf(current) === entry.after) {
    if (reverse.kind !== 'patch')
      return { text: reverse.kind === 'restore' ? reverse.text : null, exact: true };
    const withOldDate = reverse.unstamp ? applyPatch(current ?? '', reverse.unstamp) : current;
    const text = applyPatch(withOldDate ?? '', reverse.patch);
    return hashOf(text) === entry.before ? { text, exact: true } : undefined;
  }
  const patch = reverse.kind === 'restore' ? undefined : reverse.patch;
  const text = patch && current !== null ? mergePatch(current, patch) : null;
  return text === null ? undefined : { text, exact: false };
}

/**
 * Whether an undo would damage properties that the write did not touch. For example, removing `tags:` would strand an
 * item that the person added under it, which breaks the YAML or joins the list above.
 */
export function breaksProperties({ reverse }: Journal, current: string, result: string): boolean {
  const [old, fresh] = [readProperties(current), readProperties(result)];
  if (fresh.damage) return !old.damage;
  const hunks = 'patch' in reverse ? (reverse.patch?.hunks ?? []) : [];
  const keyLines = hunks.flatMap(
    ({ before, after }) => (before + after).match(/^[^\s#-][^\r\n\u2028\u2029:]*:/gm) ?? [],
  );
  const isTouched = (key: string) => keyLines.length === 0 || keyLines.some((line) => line.includes(key));
  const differs = (key: string) =>
    JSON.stringify(old.properties[key]) !== JSON.stringify(fresh.properties[key]);
  return Object.keys(old.properties).some((key) => differs(key) && !isTouched(key));
}
