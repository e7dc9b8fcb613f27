import { phraseOf, SignoffError } from '../../base/errors';
import { hashOf, jsonHash } from '../../base/hash';
import { applyPatch, mergePatch } from '../../base/patch/apply-patch';
import { appendText, headingLine } from '../../markdown/edits/append-text';
import { readProperties } from '../../markdown/properties/read-properties';
import { setProperty } from '../../markdown/properties/set-property';
import type { Context } from '../../vault/context';
import { checkContent } from '../../writes/check-content';
import { timesIn, type ProposedChange } from './change';
import type { Fit } from './change-kind';

/** Applies a change to a note that was edited after the change was proposed. Null means that the two collide. */
type Merge = (change: ProposedChange, note: string) => string | null;

/** Applies a change to the note's current text, merging if the note has been edited since it was proposed. */
export function fitPatch(
  { control }: Context,
  change: ProposedChange,
  current: string | null,
  merge: Merge = mergeChange,
): Fit {
  const { path, base, patch } = change;
  try {
    const isUnchanged = (hashOf(current) ?? null) === base;
    if (!isUnchanged && current === null) return { outdatedReason: (t) => t.proposals.noteGone(path) };
    const text = isUnchanged ? applyPatch(current ?? '', patch) : merge(change, current ?? '');
    if (text === null) return { outdatedReason: (t) => t.proposals.changedThere(path) };
    if (text !== current) checkContent(control, path, current, text);
    return { text };
  } catch (error) {
    return { outdatedReason: phraseOf(error) };
  }
}

function mergeChange({ path, base, patch, append, property }: ProposedChange, note: string): string | null {
  if (append) return appended(note, append, path, base === null);
  if (property) {
    const now = jsonHash(readProperties(note).properties[property.key]);
    const isUntouched = [property.was, property.value].some((value) => jsonHash(value) === now);
    return isUntouched ? setProperty(note, property.key, property.value, path) : null;
  }
  if (base !== null) return mergePatch(note, patch);
  if (applyPatch('', patch) === note) return note;
  throw new SignoffError('conflict', (t) => t.proposals.noteAppeared(path));
}

/**
 * Applies an append unless it is already there. If it was meant to create the note and another writer did so first, it
 * adds its missing heading too.
 */
function appended(
  note: string,
  append: NonNullable<ProposedChange['append']>,
  path: string,
  bringsHeading: boolean,
): string {
  const { text, heading, timesThere } = append;
  try {
    return timesIn(note, append, path) > timesThere ? note : appendText(note, text, heading, path);
  } catch (error) {
    if (!heading || !bringsHeading || !(error instanceof SignoffError && error.code === 'not-found'))
      throw error;
    return appendText(note, `\n${headingLine(heading)}\n\n${text}`, undefined, path);
  }
}
