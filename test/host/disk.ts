import type * as Api from 'obsidian';
import { notModelled } from './strict';

export type Awaitable<T> = T | Promise<T>;

export interface DiskEntry extends Api.Stat {
  path: string;
  /** Differs after every write, even one that keeps the size and the time. */
  version: string;
}

/**
 * What lies under a vault. Paths are relative, and the empty path is the vault's folder.
 * Calling these from a test is an outside change, as an agent would make it.
 */
export interface Disk {
  readonly name: string;
  /** Every entry, parents first. Of the dot folders, only `configDir` is entered. */
  scan(configDir: string): Awaitable<DiskEntry[]>;
  list(folder: string): Awaitable<DiskEntry[]>;
  stat(path: string): Awaitable<DiskEntry | null>;
  /** Keeps a byte order mark. */
  read(path: string): Awaitable<string>;
  readBytes(path: string): Awaitable<Uint8Array>;
  /** Gives null for a file that has gone. */
  readMany(paths: string[]): Awaitable<(string | null)[]>;
  /** Creates the folders on the way. */
  write(path: string, content: string | Uint8Array): Awaitable<void>;
  append(path: string, text: string): Awaitable<void>;
  makeFolder(path: string): Awaitable<void>;
  move(from: string, to: string): Awaitable<void>;
  /** Removes a file, or a folder with all that it holds. */
  remove(path: string): Awaitable<void>;
  /** An address from which the page can load an image. */
  urlOf?(path: string): string;
  /** Calls back when something that was scanned may have changed. Returns the way to stop. */
  watch(onChange: () => void): () => void;
}

export function missingFileError(path: string): Error {
  return Object.assign(new Error(`ENOENT: no such file or directory, open '${path}'`), { code: 'ENOENT' });
}

/** On a disk that ignores case, the file itself is found under its new spelling, and is not in the way. */
export async function moveToFreePath(disk: Disk, from: string, to: string): Promise<void> {
  const occupant = await disk.stat(to);
  if (occupant && occupant.version !== (await disk.stat(from))?.version) {
    throw new Error('Destination file already exists!');
  }
  await disk.move(from, to);
}

export function refuseTimes(options: Api.DataWriteOptions | undefined): void {
  if (options?.ctime !== undefined || options?.mtime !== undefined)
    notModelled('setting the times of a file');
}
