import { isMarkdown, titleOf } from '../../base/paths';
import type { Note } from '../../markdown/note-index';
import type { ClassifiedNote } from '../links/inbound-links';
import type { VaultState } from '../vault-state';
import { reasonToKeep } from './archivable';

/** The notes where people and agents start reading, including the defaults of `read_first`. They need no link. */
const ENTRY_POINT = /^(?:readme|home|index|now)\.md$/i;

const EXPORTS = ['.svg', '.png', '.light.svg', '.dark.svg', '.light.png', '.dark.png'];

export function isEntryPoint(path: string): boolean {
  return ENTRY_POINT.test(path);
}

/**
 * Lists the notes that ought to be linked but are not. `inIndex` chooses those that an index lists, or those that none
 * does.
 */
export function unlinkedNotes(
  state: VaultState,
  notes: readonly ClassifiedNote[],
  { inIndex }: { inIndex: boolean },
): Note[] {
  if (!state.index.complete) return [];
  const unlinked: Note[] = [];
  for (const { note, kind } of notes) {
    const { path } = note;
    const inbound = state.inbound.get(path);
    if (kind || inbound?.notes || (inbound !== undefined) !== inIndex) continue;
    if (!isMarkdown(path) || isEntryPoint(path) || reasonToKeep(state, path)) continue;
    // The note of a week or a month is found by its name, wherever it lies.
    if (!isShownAsImage(state, note) && !state.isDateName(titleOf(path))) unlinked.push(note);
  }
  return unlinked;
}

export function isDrawing({ properties }: Note): boolean {
  return 'excalidraw-plugin' in properties;
}

/** Excalidraw can embed a drawing as an image that it keeps beside it, and then nothing links to the drawing. */
function isShownAsImage({ inbound }: VaultState, note: Note): boolean {
  const stem = note.path.slice(0, -'.md'.length);
  return isDrawing(note) && EXPORTS.some((ending) => inbound.has(stem + ending));
}
