import { lazy } from '../base/lazy';
import type { NoteIndex } from '../markdown/note-index';
import type { RecordSet } from '../records/load-records';
import type { ControlPlane } from '../vault/config/control-plane';
import { isControlFile } from '../vault/config/write-rule';

/** What a sync service adds at the end of a name, before any extension. */
const beforeExtension = (marks: readonly RegExp[], flags = '') =>
  new RegExp(`(?:${marks.map((mark) => mark.source).join('|')})(?=(?:\\.[^./]+)?$)`, flags);

/** Nobody names a file like this by hand. */
const UNMISTAKABLE = beforeExtension(
  [
    // Obsidian Sync, Dropbox and Nextcloud. Each puts a date in the brackets.
    / ?[(（][^()（）/]*(?:conflicted copy|冲突副本|衝突副本|衝突的複本)[^/]*\d{4}-?\d\d-?\d\d[^/]*[)）]/,
    // Syncthing, then older Nextcloud and ownCloud.
    /\.sync-conflict-\d{8}-\d{6}(?:-[a-z0-9]{7})?/,
    /_conflict-\d{8}-\d{6}/,
  ],
  'i',
);

const CERTAIN_BESIDE_ORIGINAL = beforeExtension([
  // OneDrive adds the computer's name, which can be told only where it is a default one.
  /-(?:DESKTOP|LAPTOP)-[A-Z0-9]{7,8}(?:-\d+)?/,
  /-[^-/]+(?:['’]s |的)(?:MacBook(?: Air| Pro)?|iMac|Mac mini|Mac Studio)(?: \(\d+\))?(?:-\d+)?/,
  // Dropbox, then Google Drive.
  / \((?:[Cc]onflicted copy|Case Conflict|Unicode Encoding Conflict)(?: \d+)?\)/,
  / ?\[Conflict(?: \d+)?\]/,
]);

/** iCloud and Google Drive only add a number, as people do too. */
const NUMBERED = beforeExtension([/ [2-9]/, / \([1-9]\)/]);

const SIGN_OF_COPY = /conflict|[冲衝]突|TOP-|Mac|(?: \d|\d\))\.\w+$/i;

export function isNamedAsConflict(path: string): boolean {
  return UNMISTAKABLE.test(path);
}

/** From each copy that a sync service made to the file that it is a copy of, which may be gone. */
export function findConflictCopies(
  control: ControlPlane,
  index: NoteIndex,
  { records }: RecordSet,
): Map<string, string> {
  const files = lazy(() => new Set(index.files));
  const originalOf = (path: string) => {
    if (UNMISTAKABLE.test(path)) return path.replace(UNMISTAKABLE, '');
    const mark = [CERTAIN_BESIDE_ORIGINAL, NUMBERED].find((each) => each.test(path));
    const original = mark && path.replace(mark, '');
    if (!original || !files().has(original)) return undefined;
    const isOneOfAKind =
      (isControlFile(control, original) && !isControlFile(control, path)) ||
      index.notes.get(path)?.properties.signoff_version !== undefined;
    return mark !== NUMBERED || isOneOfAKind ? original : undefined;
  };

  const copies = new Map<string, string>();
  for (const path of index.files) {
    const original = SIGN_OF_COPY.test(path) && originalOf(path);
    if (original) copies.set(path, original);
  }
  for (const record of records) {
    for (const { path } of record.notes.slice(1)) copies.set(path, record.path);
  }
  return copies;
}
