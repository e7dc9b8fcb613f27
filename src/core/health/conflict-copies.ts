import { lazy } from '../base/lazy';
import type { NoteIndex } from '../markdown/note-index';
import type { RecordSet } from '../records/load-records';
import type { ControlPlane } from '../vault/config/control-plane';
import { isControlFile } from '../vault/config/rights';
import { readConflictName } from '../vault/conflict-names';

/** Maps each copy that a sync service made to its original, which may be gone. */
export function findConflictCopies(
  control: ControlPlane,
  index: NoteIndex,
  { records }: RecordSet,
): Map<string, string> {
  const files = lazy(() => new Set(index.files));
  const originalOf = (path: string) => {
    const { original, certainty } = readConflictName(path) ?? {};
    if (certainty === 'certain') return original;
    if (!original || !files().has(original)) return undefined;
    const isOneOfAKind =
      (isControlFile(control, original) && !isControlFile(control, path)) ||
      index.notes.get(path)?.properties.signoff_version !== undefined;
    return certainty === 'likely' || isOneOfAKind ? original : undefined;
  };

  const copies = new Map<string, string>();
  for (const path of index.files) {
    const original = originalOf(path);
    if (original) copies.set(path, original);
  }
  for (const record of records) {
    for (const { path } of record.notes.slice(1)) copies.set(path, record.path);
  }
  return copies;
}
