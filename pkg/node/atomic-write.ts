import {
  closeSync,
  constants,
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
  truncateSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { isHiddenName } from '../../src/core/base/paths';
import { randomId } from '../../src/core/base/random-id';
import { codeOf, quietly } from './file-errors';

const DRAFT_NAME = /^\.signoff-[a-z0-9]{8}\.tmp$/;

/**
 * Writes the text beside `file`, then lets `publish` put it in place. The name starts with a dot so that
 * Obsidian and its Sync never see half a note, which is why the usual libraries will not do.
 */
export function writeBeside(
  file: string,
  text: string,
  like: Stats | undefined,
  publish: (draft: string) => void,
): void {
  const draft = draftBeside(file);
  try {
    const descriptor = openSync(draft, 'wx');
    try {
      if (like) copyPermissions(descriptor, like);
      writeFileSync(descriptor, text);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    publish(draft);
  } finally {
    quietly(() => unlinkSync(draft));
  }
}

/** Puts a draft in place, but gives false instead of replacing what is there. */
export function publishUnlessTaken(draft: string, file: string): boolean {
  try {
    linkSync(draft, file);
    return true;
  } catch (error) {
    // exFAT and some network drives have no hard links.
    return codeOf(error) !== 'EEXIST' && moveUnlessTaken(draft, file);
  }
}

/** Not by a hard link, since a kill would then leave the note in both places. */
export function moveUnlessTaken(from: string, to: string): boolean {
  if (lstatSync(to, { throwIfNoEntry: false })) return false;
  renameSync(from, to);
  return true;
}

/**
 * Puts a draft in place of a file, or gives false when that no longer holds `bytes`. Obsidian takes no lock, and saves
 * into the file itself. So the old file keeps a second name until it is certain that no save went into it meanwhile.
 */
export function publishUnlessChanged(draft: string, file: string, bytes: Uint8Array): boolean {
  const old = draftBeside(file);
  // Without hard links, there is only the look before the rename.
  quietly(() => linkSync(file, old));
  try {
    if (!readFileSync(file).equals(bytes)) return false;
    renameSync(draft, file);
    let isSavedMeanwhile = false;
    quietly(() => (isSavedMeanwhile = !readFileSync(old).equals(bytes)));
    if (isSavedMeanwhile) renameSync(old, file);
    return !isSavedMeanwhile;
  } finally {
    quietly(() => unlinkSync(old));
  }
}

/** Adds all of the text or, on a full disk, none. It is flushed, since the journal that stood in for it goes next. */
export function appendWhole(file: string, text: string): void {
  const descriptor = openSync(file, constants.O_WRONLY | constants.O_APPEND);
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

/** Clears up after a killed process. Only for the holder of the lock, who knows that no draft is in use. */
export function removeDrafts(folder: string): void {
  quietly(() => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (DRAFT_NAME.test(entry.name)) quietly(() => unlinkSync(join(folder, entry.name)));
      else if (entry.isDirectory() && !isHiddenName(entry.name)) removeDrafts(join(folder, entry.name));
    }
  });
}

function draftBeside(file: string): string {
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
