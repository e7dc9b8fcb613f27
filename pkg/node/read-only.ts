import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { SignoffError } from '../../src/core/base/errors';
import { codeOf } from './file-errors';

const ANYONE_MAY_WRITE = 0o222;

/** A rename replaces a read-only file without a word, and root may write to anything. Gives `file` back. */
export function checkWritable(file: string, path: string): string {
  if (isReadOnly(file)) throw new SignoffError('io', (t) => t.files.readOnly(path));
  checkFolderWritable(file, path);
  return file;
}

/** The file and its nearest folders need not exist yet. */
export function checkFolderWritable(file: string, path: string): void {
  // On Windows the mark says only that a folder has an icon or a view of its own.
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
