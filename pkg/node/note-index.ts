import { statSync } from 'node:fs';
import { causeOf } from '../../src/core/base/errors';
import type { Secret } from '../../src/core/base/secrets/find-secrets';
import { createLinkResolver, type LinkResolver } from '../../src/core/markdown/link-resolver';
import type { Note, NoteIndex } from '../../src/core/markdown/note-index';
import { readNote, readOutlinedNote } from '../../src/core/markdown/read-note';
import type { Progress } from '../../src/core/vault/ports';
import { scanAlone, type Scan, type Scanner } from './scan-file';
import { walkStored, type StoredTree } from './walk';

export { MAX_NOTE_MEGABYTES } from './scan-file';

const NOTE_OR_CANVAS = /\.(?:md|canvas)$/i;

export function readNoteIndex(root: string): NoteIndex {
  return startIndex(walkStored(root, ''), scanAlone)();
}

/** Hands the notes to the scanner, and answers a function to call once for the index. */
export function startIndex(tree: StoredTree, scanAll: Scanner): (progress?: Progress) => NoteIndex {
  const paths: string[] = [];
  const stored: string[] = [];
  tree.files.forEach((place, path) => {
    if (!NOTE_OR_CANVAS.test(path)) return;
    paths.push(path);
    stored.push(place);
  });
  const scans = scanAll(stored);
  return (progress) => indexOf(tree, paths, scans, progress);
}

/** Takes the files that have gone since the walk out of the tree. */
function indexOf(
  { files, folders }: StoredTree,
  paths: readonly string[],
  scans: Iterable<Scan>,
  progress?: Progress,
): NoteIndex {
  const resolve = createLinkResolver([...files.keys()]);
  const notes = new Map<string, Note>();
  const secrets = new Map<string, readonly Secret[]>();

  let at = 0;
  for (const scan of scans) {
    const path = paths[at++] ?? '';
    if (scan.failure?.isGone) files.delete(path);
    else notes.set(path, noteFrom(scan, path, resolve));
    if (scan.secrets?.length) secrets.set(path, scan.secrets);
    if (at % 100 === 0 || at === paths.length) void progress?.('reading', at, paths.length);
  }
  return {
    files: [...files.keys()],
    folders: [...folders.keys()],
    notes,
    secrets,
    complete: true,
    resolve,
    modifiedAt: modifiedAtIn(files),
  };
}

function noteFrom({ content, failure }: Scan, path: string, resolve: LinkResolver): Note {
  if (failure) return unreadNote(path, failure.cause);
  try {
    return typeof content === 'string'
      ? readNote(path, content, resolve)
      : readOutlinedNote(path, content, resolve);
  } catch (error) {
    return unreadNote(path, causeOf(error));
  }
}

function unreadNote(path: string, cause: string): Note {
  return { path, properties: {}, resolved: {}, unresolved: {}, damage: { part: 'file', cause } };
}

function modifiedAtIn(files: ReadonlyMap<string, string>): NoteIndex['modifiedAt'] {
  return (path) => {
    const stored = files.get(path);
    try {
      return stored === undefined ? undefined : statSync(stored).mtimeMs;
    } catch {
      return undefined;
    }
  };
}
