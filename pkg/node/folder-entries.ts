import { lstatSync, readdirSync, rmdirSync, type Dirent, type Stats } from 'node:fs';
import { join } from 'node:path';
import { orNothing } from './file-errors';
import { removeWhenFree, whenFree } from './in-use';

/** Finder and Explorer add these to any folder. macOS also keeps a file's attributes in `._name` on exFAT and shares. */
const ADDED_BY_SYSTEM = /^(?:\.DS_Store|\._.+|desktop\.ini|Thumbs\.db)$/;

/** The names in a folder, without those that the system added. */
export function contentsOfFolder(folder: string): string[] {
  return readdirSync(folder).filter((name) => !ADDED_BY_SYSTEM.test(name));
}

/** Throws unless the folder is empty, but for the system's files that `mayGo`. */
export function removeEmptyFolder(folder: string, mayGo: (name: string) => boolean = () => true): void {
  const names = readdirSync(folder);
  if (names.every((name) => ADDED_BY_SYSTEM.test(name) && mayGo(name)))
    for (const name of names) removeWhenFree(join(folder, name));
  whenFree(() => rmdirSync(folder));
}

/** A listing on Windows calls every reparse point a link, such as the files and folders that OneDrive manages. */
export function typeOfEntry(entry: Dirent, stored: string): Dirent | Stats {
  return (entry.isSymbolicLink() && orNothing(() => lstatSync(stored))) || entry;
}
