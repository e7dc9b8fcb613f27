import { applyPatch, mergePatch } from '../patch/apply-patch';
import { textHash } from '../text/hash';
import type { Journal } from './journal';

export function hashOf(text: string | null): string | undefined {
  return text === null ? undefined : textHash(text);
}

/**
 * A note's text with one write taken back, where null is no note. It is `exact` when nothing else has changed since.
 * Undefined when later edits stand in the way.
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
    const unstamped = reverse.unstamp ? applyPatch(current ?? '', reverse.unstamp) : current;
    const text = applyPatch(unstamped ?? '', reverse.patch);
    return hashOf(text) === entry.before ? { text, exact: true } : undefined;
  }
  const patch = reverse.kind === 'restore' ? undefined : reverse.patch;
  const text = patch && current !== null ? mergePatch(current, patch, { followMoves: true }) : null;
  return text === null ? undefined : { text, exact: false };
}
