import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { causeOf } from '../../src/core/base/errors';
import { findSecrets, mayHoldSecret, type Secret } from '../../src/core/base/secrets/find-secrets';
import { decodeText, hasBom } from '../../src/core/base/text/decode';
import { createLinkResolver } from '../../src/core/markdown/links/link-resolver';
import type { Note, NoteIndex } from '../../src/core/markdown/note-index';
import { outlineOf } from '../../src/core/markdown/outline';
import { readNote, readOutlinedNote } from '../../src/core/markdown/read-note';
import type { Progress } from '../../src/core/vault/ports';
import { isMissing } from './file-errors';
import { readWhole } from './read-whole';
import { walkStored, type StoredTree } from './walk';

const USUAL_NOTE_BYTES = 2 ** 18;
const CANVAS = /\.canvas$/i;
const buffer = Buffer.allocUnsafe(USUAL_NOTE_BYTES);
const NOTE_OR_CANVAS = /\.(?:md|canvas)$/i;

export function readNoteIndex(root: string, progress?: Progress): NoteIndex {
  return indexOfTree(walkStored(root, ''), progress);
}

/** Files that have been deleted since the tree was listed are taken out of it. */
export function indexOfTree({ files, folders }: StoredTree, progress?: Progress): NoteIndex {
  const resolve = createLinkResolver([...files.keys()]);
  const notes = new Map<string, Note>();
  const secrets = new Map<string, readonly Secret[]>();

  const wanted = [...files].filter(([path]) => NOTE_OR_CANVAS.test(path));
  let done = 0;
  for (const [path, stored] of wanted) {
    try {
      const file = readContent(stored);
      // Latin-1 gives one character for each byte, at a fraction of the cost of decoding.
      const bytes = file.toString('latin1');
      const decode = (start: number, end: number) => file.toString('utf8', start, end);
      const found = mayHoldSecret(bytes) ? findSecrets(decodeText(file)) : [];
      if (found.length > 0) secrets.set(path, found);
      const note =
        CANVAS.test(path) || hasBom(file)
          ? readNote(path, decodeText(file), resolve)
          : readOutlinedNote(path, outlineOf({ bytes, decode }), resolve);
      notes.set(path, note);
    } catch (error) {
      if (isMissing(error)) files.delete(path);
      else notes.set(path, unreadNote(path, causeOf(error)));
    }
    if (++done % 100 === 0 || done === wanted.length) void progress?.('reading', done, wanted.length);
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

/**
 * Reads synchronously, which for thousands of small files is several times faster than promises. The next call
 * overwrites the bytes. Only a note that overflows the buffer is asked for its size, which saves the others a system call.
 */
function readContent(stored: string): Buffer {
  const descriptor = openSync(stored, 'r');
  try {
    for (let length = 0; length < buffer.length;) {
      const count = readSync(descriptor, buffer, length, buffer.length - length, null);
      if (count === 0) return buffer.subarray(0, length);
      length += count;
    }
    return readWhole(stored);
  } finally {
    closeSync(descriptor);
  }
}
