import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  truncateSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { SignoffError } from '../../src/core/base/errors';
import { isHiddenName } from '../../src/core/base/paths';
import { randomId } from '../../src/core/base/random-id';
import { codeOf, orNothing, quietly } from './file-errors';
import { renameWhenFree, whenFree } from './in-use';

const TEMP_FILE_NAME = /^\.signoff-[a-z0-9]{8}\.tmp$/;

/**
 * Writes the text beside `file`, then lets `publish` put it in place. The name starts with a dot so that
 * Obsidian and its Sync never see half a note, which is why the usual libraries will not do.
 */
export function writeViaTempFile(
  file: string,
  content: string | Uint8Array,
  like: Stats | undefined,
  publish: (temporary: string) => void,
  temporary = tempFileBeside(file),
): void {
  try {
    const descriptor = openSync(temporary, 'wx');
    try {
      if (like) copyPermissions(descriptor, like);
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    publish(temporary);
  } finally {
    quietly(() => whenFree(() => unlinkSync(temporary)));
  }
}

/** Puts a temporary file in place, but gives false instead of replacing what is there. */
export function publishUnlessTaken(temporary: string, file: string): boolean {
  try {
    linkSync(temporary, file);
    return true;
  } catch (error) {
    // exFAT and some network drives have no hard links.
    return codeOf(error) !== 'EEXIST' && moveUnlessTaken(temporary, file);
  }
}

/** Renames. A hard link would be atomic, but a kill before the unlink would leave the note in both places. */
export function moveUnlessTaken(from: string, to: string): boolean {
  return whenFree(() => {
    if (lstatSync(to, { throwIfNoEntry: false })) return false;
    renameSync(from, to);
    return true;
  });
}

/**
 * Replaces `file` by a temporary file, or gives false when it no longer holds `bytes`. Obsidian takes no lock and saves
 * in place, so the old file is kept under a hard link until it is certain that no save went into it meanwhile.
 */
export function publishUnlessChanged(temporary: string, file: string, bytes: Uint8Array): boolean {
  const old = tempFileBeside(file);
  const replace = () => {
    // A save during a wait may have put another file in its place, so each try makes the link anew.
    quietly(() => unlinkSync(old));
    // Where hard links do not work, only the comparison before the rename guards the file.
    quietly(() => linkSync(file, old));
    if (!readFileSync(file).equals(bytes)) return false;
    renameSync(temporary, file);
    return true;
  };
  try {
    if (!whenFree(replace)) return false;
    const isSavedMeanwhile = orNothing(() => !whenFree(() => readFileSync(old)).equals(bytes));
    if (isSavedMeanwhile) putBack(old, file);
    return !isSavedMeanwhile;
  } finally {
    quietly(() => whenFree(() => unlinkSync(old)));
  }
}

/** If the file cannot be replaced, the save is kept beside it under a name that Health reports as a conflict. */
function putBack(saved: string, file: string): void {
  try {
    renameWhenFree(saved, file);
  } catch (error) {
    const { dir, name, ext } = parse(file);
    const day = new Date().toISOString().slice(0, 10);
    linkSync(saved, join(dir, `${name} (conflicted copy ${day} ${randomId()})${ext}`));
    throw error;
  }
}

/** Appends all of the text or, on a full disk, none. It is flushed, since the journal entry for it is deleted next. */
export function appendWhole(file: string, text: string): void {
  const descriptor = whenFree(() => openSync(file, constants.O_WRONLY | constants.O_APPEND));
  try {
    const { size } = fstatSync(descriptor);
    try {
      writeFileSync(descriptor, text);
      fsyncSync(descriptor);
    } catch (error) {
      quietly(() => truncateSync(file, size));
      throw error;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Removes what a killed process left. Call it only while holding the lock, when no temporary file can be in use. */
export function removeTempFiles(folder: string): void {
  quietly(() => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (TEMP_FILE_NAME.test(entry.name)) quietly(() => unlinkSync(join(folder, entry.name)));
      else if (entry.isDirectory() && !isHiddenName(entry.name)) removeTempFiles(join(folder, entry.name));
    }
  });
}

function tempFileBeside(file: string): string {
  return join(dirname(file), `.signoff-${randomId()}.tmp`);
}

function copyPermissions(descriptor: number, { mode, uid, gid }: Stats): void {
  try {
    fchmodSync(descriptor, mode);
    fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may give a file away, and some drives have no permissions at all.
  }
}

const ANYONE_MAY_WRITE = 0o222;

/** Checked up front, since a rename silently replaces a read-only file, and root may write anywhere. Returns `file`. */
export function checkFileWritable(file: string, path: string): string {
  if (isReadOnly(file)) throw new SignoffError('io', (t) => t.files.readOnly(path));
  checkFolderWritable(file, path);
  return file;
}

/** The file and its nearest folders need not exist yet. */
export function checkFolderWritable(file: string, path: string): void {
  // On Windows a folder's read-only attribute only means that it has a custom icon or view.
  if (process.platform === 'win32') return;
  let folder = dirname(file);
  while (!existsSync(folder)) folder = dirname(folder);
  if (isReadOnly(folder)) throw new SignoffError('io', (t) => t.files.readOnlyFolder(path));
}

function isReadOnly(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
  } catch (error) {
    if (['EACCES', 'EPERM'].includes(codeOf(error) ?? '')) return true;
    throw error;
  }
  return (statSync(file).mode & ANYONE_MAY_WRITE) === 0;
}
