import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { randomId } from '../core/vault/random-id';
import { codeOf } from './file-errors';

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
  const draft = join(dirname(file), `.signoff-${randomId()}.tmp`);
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
    rmSync(draft, { force: true });
  }
}

/** Like a rename, but gives false instead of replacing what is there. */
export function moveUnlessTaken(from: string, to: string): boolean {
  try {
    linkSync(from, to);
  } catch (error) {
    if (codeOf(error) === 'EEXIST' || lstatSync(to, { throwIfNoEntry: false })) return false;
    // exFAT and some network drives have no hard links.
    renameSync(from, to);
  }
  rmSync(from, { force: true });
  return true;
}

function copyPermissions(descriptor: number, { mode, uid, gid }: Stats): void {
  try {
    fchmodSync(descriptor, mode);
    fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may give a file away, and some drives have no permissions at all.
  }
}
