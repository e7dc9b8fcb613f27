import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Disk, DiskEntry } from './disk';
import { joinPath, nameOf } from './paths';

/** Gives null where another program has just removed what `action` needs. */
function unlessGone<T>(action: () => T): T | null {
  try {
    return action();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return null;
    throw error;
  }
}

/** A real folder. Nothing outside it can be reached, so symbolic links, which the app follows, are left out. */
export class FolderDisk implements Disk {
  readonly name: string;
  readonly #root: string;
  readonly #listeners = new Set<() => void>();
  #folderWatchers: fs.FSWatcher[] = [];

  constructor(folder: string) {
    if (!unlessGone(() => fs.statSync(folder))?.isDirectory()) throw new Error(`${folder} is not a folder.`);
    this.#root = fs.realpathSync(folder);
    this.name = basename(this.#root);
  }

  /**
   * Also renews the watchers, one for each folder. The recursive `fs.watch` of Node 20 on Linux follows single
   * files, and loses one that is replaced by a rename.
   */
  scan(configDir: string): DiskEntry[] {
    const outdated = this.#folderWatchers.splice(0);
    const visit = (folder: string): DiskEntry[] => {
      // Watching comes before listing, so that no new file falls between the two.
      if (this.#listeners.size > 0) unlessGone(() => this.#watchFolder(folder));
      return (unlessGone(() => this.list(folder)) ?? [])
        .filter(({ path }) => path === configDir || !nameOf(path).startsWith('.'))
        .flatMap((entry) => (entry.type === 'folder' ? [entry, ...visit(entry.path)] : [entry]));
    };
    const entries = visit('');
    for (const watcher of outdated) watcher.close();
    return entries;
  }

  list(folder: string): DiskEntry[] {
    return fs
      .readdirSync(this.#locate(folder))
      .flatMap((name) => this.#describe(joinPath(folder, name)) ?? []);
  }

  stat(path: string): DiskEntry | null {
    this.#locate(path);
    return this.#describe(path);
  }

  read(path: string): string {
    return fs.readFileSync(this.#locate(path), 'utf8');
  }

  readBytes(path: string): Uint8Array {
    return new Uint8Array(fs.readFileSync(this.#locate(path)));
  }

  readMany(paths: string[]): (string | null)[] {
    return paths.map((path) => unlessGone(() => this.read(path)));
  }

  write(path: string, content: string | Uint8Array): void {
    const location = this.#locate(path);
    fs.mkdirSync(dirname(location), { recursive: true });
    fs.writeFileSync(location, content);
  }

  append(path: string, text: string): void {
    fs.appendFileSync(this.#locate(path), text);
  }

  makeFolder(path: string): void {
    fs.mkdirSync(this.#locate(path), { recursive: true });
  }

  move(from: string, to: string): void {
    fs.renameSync(this.#locate(from), this.#locate(to));
  }

  remove(path: string): void {
    if (path === '') throw new Error('The vault itself cannot be removed.');
    fs.rmSync(this.#locate(path), { recursive: true });
  }

  watch(onChange: () => void): () => void {
    this.#listeners.add(onChange);
    return () => {
      this.#listeners.delete(onChange);
      if (this.#listeners.size === 0) for (const watcher of this.#folderWatchers.splice(0)) watcher.close();
    };
  }

  #watchFolder(folder: string): void {
    const notify = () => this.#listeners.forEach((listener) => listener());
    // Windows reports the removal of a watched folder as an error.
    this.#folderWatchers.push(
      fs.watch(this.#locate(folder), { persistent: false }, notify).on('error', notify),
    );
  }

  #describe(path: string): DiskEntry | null {
    const stats = unlessGone(() => fs.lstatSync(join(this.#root, path)));
    if (!stats || !(stats.isFile() || stats.isDirectory())) return null;
    return {
      path,
      type: stats.isFile() ? 'file' : 'folder',
      ctime: Math.round(stats.birthtimeMs),
      mtime: Math.round(stats.mtimeMs),
      size: stats.size,
      version: `${stats.ino} ${stats.mtimeMs} ${stats.size}`,
    };
  }

  #locate(path: string): string {
    let location = this.#root;
    for (const name of path === '' ? [] : path.split('/')) {
      location = join(location, name);
      const isPlainName = name === basename(name) && !['', '.', '..'].includes(name);
      if (
        !isPlainName ||
        unlessGone(() => fs.lstatSync(location, { throwIfNoEntry: false }))?.isSymbolicLink()
      ) {
        throw new Error(`${path} is not inside the vault.`);
      }
    }
    return location;
  }
}
