import { isMarkdown } from '../vault/paths';
import { reasonToKeep } from './archivable';
import type { VaultState } from './vault-state';

/** Where people and agents start reading, with the notes that `read_first` names by default. */
const ENTRY_POINT = /^(?:readme|home|index|now)\.md$/i;

/** The notes that ought to be linked, and that nothing links to but perhaps an index. */
export function unlinkedNotes(state: VaultState, { inIndex }: { inIndex: boolean }): string[] {
  if (!state.index.complete) return [];
  const paths: string[] = [];
  for (const { note, kind } of state.judged) {
    const { path } = note;
    const inbound = state.inbound.get(path);
    if (kind || inbound?.notes || (inbound !== undefined) !== inIndex) continue;
    if (isMarkdown(path) && !ENTRY_POINT.test(path) && !reasonToKeep(state, path)) paths.push(path);
  }
  return paths;
}
