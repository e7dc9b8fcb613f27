import { statSync } from 'node:fs';
import { causeOf } from '../../src/core/base/errors';
import type { Secret } from '../../src/core/base/secrets/find-secrets';
import { createLinkResolver } from '../../src/core/markdown/links/link-resolver';
import type { Note, NoteIndex } from '../../src/core/markdown/note-index';
import { noteOf } from '../../src/core/markdown/read-note';
import type { Progress } from '../../src/core/vault/ports';
import type { CacheFile } from './cache-file';
import { isMissing } from './file-errors';
import { ScanCache } from './scan-cache';
import { scanFile } from './scan-file';
import { walkStored, type StoredTree } from './walk';

const NOTE_OR_CANVAS = /\.(?:md|canvas)$/i;

export function readNoteIndex(root: string, progress?: Progress, cacheFile?: CacheFile): NoteIndex {
  return indexOfTree(walkStored(root, ''), progress, cacheFile);
}

/** Files that have been deleted since the tree was listed are taken out of it. */
export function indexOfTree(
  { files, folders }: StoredTree,
  progress?: Progress,
  cacheFile?: CacheFile,
): NoteIndex {
  const cache = cacheFile && new ScanCache(cacheFile);
  const resolve = createLinkResolver([...files.keys()]);
  const notes = new Map<string, Note>();
  const secrets = new Map<string, readonly Secret[]>();

  const wanted = [...files].filter(([path]) => NOTE_OR_CANVAS.test(path));
  let done = 0;
  for (const [path, stored] of wanted) {
    try {
      const scan = cache ? cache.scan(path, stored) : scanFile(path, stored);
      if (scan.secrets.length > 0) secrets.set(path, scan.secrets);
      notes.set(path, noteOf(path, scan, resolve, scan.traits));
    } catch (error) {
      if (isMissing(error)) files.delete(path);
      else notes.set(path, unreadNote(path, causeOf(error)));
    }
    if (++done % 100 === 0 || done === wanted.length) void progress?.('reading', done, wanted.length);
  }
  cache?.save(notes);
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
