import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { causeOf } from '../core/errors';
import { isCanvas } from '../core/notes/canvas';
import { createLinkResolver } from '../core/notes/link-resolver';
import type { Note, NoteIndex } from '../core/notes/note-index';
import { readEncodedNote, readNote } from '../core/notes/read-note';
import { findSecrets, mayHoldSecret, type Secret } from '../core/secrets/find-secrets';
import { isMarkdown } from '../core/vault/paths';
import { en } from '../locales/en';
import { isMissing } from './file-errors';
import { walkStored } from './walk';

/** A larger note is reported as damaged instead of read. */
export const MAX_NOTE_MEGABYTES = 16;
const USUAL_NOTE_BYTES = 2 ** 18;
const BOM_BYTES = '\xef\xbb\xbf';

/** Reads synchronously, which for thousands of small files is several times faster than promises. */
export function readNoteIndex(root: string): NoteIndex {
  const { files, folders } = walkStored(root, '');
  const resolve = createLinkResolver([...files.keys()]);
  const buffer = Buffer.allocUnsafe(USUAL_NOTE_BYTES);
  const notes = new Map<string, Note>();
  const secrets = new Map<string, Secret[]>();

  for (const [path, stored] of files) {
    const isNote = isMarkdown(path);
    if (!isNote && !isCanvas(path)) continue;
    try {
      const content = readContent(stored, buffer);
      const bytes = content.toString('latin1');
      const decode = (start?: number, end?: number) => content.toString('utf8', start, end);
      const note =
        isNote && !bytes.startsWith(BOM_BYTES)
          ? readEncodedNote(path, { bytes, decode }, resolve)
          : readNote(path, decode(), resolve);
      notes.set(path, note);
      const found = mayHoldSecret(bytes) ? findSecrets(decode()) : [];
      if (found.length > 0) secrets.set(path, found);
    } catch (error) {
      if (isMissing(error)) files.delete(path);
      else notes.set(path, unreadNote(path, causeOf(error)));
    }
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

/** Only a note that overflows the buffer is asked for its size, which saves the others a system call. */
function readContent(stored: string, buffer: Buffer): Buffer {
  const descriptor = openSync(stored, 'r');
  try {
    for (let length = 0; length < buffer.length;) {
      const count = readSync(descriptor, buffer, length, buffer.length - length, null);
      if (count === 0) return buffer.subarray(0, length);
      length += count;
    }
    if (fstatSync(descriptor).size <= MAX_NOTE_MEGABYTES * 2 ** 20) return readFileSync(stored);
    throw new Error(en.notes.tooLarge(MAX_NOTE_MEGABYTES));
  } finally {
    closeSync(descriptor);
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
