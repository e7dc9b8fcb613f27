import type * as Api from 'obsidian';
import { missingFileError, moveToFreePath, refuseTimes } from '../disk';
import { nameOf, parentOf } from '../paths';
import { Strict, type Modelled } from '../strict';
import type { DiskQueue } from './disk-queue';

/** Reads the disk itself, so it sees dot paths and files that the vault has not heard of yet. */
export class Adapter extends Strict implements Modelled<Api.DataAdapter> {
  readonly #queue: DiskQueue;

  constructor(queue: DiskQueue) {
    super();
    this.#queue = queue;
  }

  async exists(path: string, sensitive = false): Promise<boolean> {
    if (!(await this.stat(path))) return false;
    if (!sensitive) return true;
    const { files, folders } = await this.list(parentOf(path));
    return [...files, ...folders].some((sibling) => nameOf(sibling) === nameOf(path));
  }

  /** `ctime` is when the file was made: a write or a rename keeps it, and a file saved in its place has a new one. */
  async stat(path: string): Promise<Api.Stat | null> {
    const entry = await this.#queue.run((disk) => disk.stat(this.#queue.onDisk(path)));
    return entry && { type: entry.type, ctime: entry.ctime, mtime: entry.mtime, size: entry.size };
  }

  async list(path: string): Promise<Api.ListedFiles> {
    const entries = await this.#queue.run((disk) => disk.list(this.#queue.onDisk(path)));
    const pathsOf = (type: Api.Stat['type']) =>
      entries.filter((entry) => entry.type === type).map((entry) => this.#queue.inVault(entry).path);
    return { files: pathsOf('file'), folders: pathsOf('folder') };
  }

  /** Guess: unlike `Vault.read`, this keeps a byte order mark. */
  read(path: string): Promise<string> {
    return this.#queue.run((disk) => disk.read(this.#queue.onDisk(path)));
  }

  /** Guess: the vault hears of it only as it hears of another program's change. */
  remove(path: string): Promise<void> {
    return this.#queue.run(async (disk) => disk.remove(this.#queue.onDisk(path)));
  }

  /** Guess: as with `remove`, the vault hears of it only as of another program's change. */
  write(path: string, data: string): Promise<void> {
    return this.#queue.run(async (disk) => disk.write(this.#queue.onDisk(path), data));
  }

  mkdir(path: string): Promise<void> {
    return this.#queue.run(async (disk) => disk.makeFolder(this.#queue.onDisk(path)));
  }

  async readBinary(path: string): Promise<ArrayBuffer> {
    const bytes = await this.#queue.run((disk) => disk.readBytes(this.#queue.onDisk(path)));
    return new Uint8Array(bytes).buffer;
  }

  /** Guess: like `Vault.create`, it makes no parent folder. */
  writeBinary(path: string, data: ArrayBuffer, options?: Api.DataWriteOptions): Promise<void> {
    refuseTimes(options);
    return this.#queue.run(async (disk) => {
      const target = this.#queue.onDisk(path);
      if (!(await disk.stat(parentOf(target)))) throw missingFileError(path);
      await disk.write(target, new Uint8Array(data));
    });
  }

  /** Guesses: it replaces nothing, makes no parent folder, and the vault hears of it as of another program's move. */
  rename(path: string, newPath: string): Promise<void> {
    return this.#queue.run((disk) =>
      moveToFreePath(disk, this.#queue.onDisk(path), this.#queue.onDisk(newPath)),
    );
  }

  rmdir(path: string, recursive: boolean): Promise<void> {
    return this.#queue.run(async (disk) => {
      const target = this.#queue.onDisk(path);
      if ((await disk.list(target)).length > 0 && !recursive) {
        throw Object.assign(new Error(`ENOTEMPTY: directory not empty, rmdir '${path}'`), {
          code: 'ENOTEMPTY',
        });
      }
      await disk.remove(target);
    });
  }
}
