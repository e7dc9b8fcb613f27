import type * as Api from 'obsidian';
import type { DiskEntry } from '../disk';
import { isDotPath, parentOf } from '../paths';
import { TFile, TFolder, withDescendants, type TAbstractFile } from './files';

/** The vault's picture of the disk, which raises the vault's events as it is brought up to date. */
export class FileTree {
  readonly root: TFolder;
  readonly #files = new Map<string, TAbstractFile>();
  readonly #versions = new Map<string, string>();

  constructor(private readonly vault: Api.Vault) {
    this.root = new TFolder(vault, '/');
    this.#files.set('/', this.root);
  }

  get(path: string): TAbstractFile | null {
    return this.#files.get(path) ?? null;
  }

  /** Guess: of the two events that an outside rename becomes, `create` is first. Either order can happen. */
  reconcile(entries: DiskEntry[]): void {
    for (const entry of entries) this.update(entry);
    const present = new Set(['/', ...entries.map(({ path }) => path)]);
    for (const file of this.#files.values()) if (!present.has(file.path)) this.remove(file);
  }

  update({ path, type, version, ctime, mtime, size }: DiskEntry): void {
    if (type === 'folder') {
      if (!isDotPath(path)) this.#folderAt(path);
      return;
    }
    if (this.#versions.get(path) === version) return;
    if (isDotPath(path)) {
      this.#versions.set(path, version);
      // Not a public event: it is how a plugin's host hears of a change to its data.json.
      this.vault.trigger('raw', path);
      return;
    }
    const known = this.get(path);
    const file = known instanceof TFile ? known : this.#attach(new TFile(this.vault, path));
    file.stat = { ctime, mtime, size };
    this.#versions.set(path, version);
    this.vault.trigger(file === known ? 'modify' : 'create', file);
  }

  /** Guess: what a folder holds is reported before the folder. */
  remove(top: TAbstractFile): void {
    for (const file of withDescendants(top).reverse()) {
      this.#detach(file);
      this.#files.delete(file.path);
      this.#versions.delete(file.path);
      this.vault.trigger('delete', file);
    }
  }

  /** The objects are changed in place. A folder is reported first, and then all that is under it. */
  move(top: TAbstractFile, to: string): void {
    const from = top.path;
    const moved = withDescendants(top).map((file) => ({ file, oldPath: file.path }));
    this.#detach(top);
    for (const { file, oldPath } of moved) {
      file.path = to + oldPath.slice(from.length);
      this.#files.delete(oldPath);
      if (file !== top) this.#files.set(file.path, file);
      const version = this.#versions.get(oldPath);
      this.#versions.delete(oldPath);
      if (version !== undefined) this.#versions.set(file.path, version);
    }
    this.#attach(top);
    for (const { file, oldPath } of moved) this.vault.trigger('rename', file, oldPath);
  }

  #folderAt(path: string): TFolder {
    const known = this.get(path || '/');
    if (known instanceof TFolder) return known;
    const folder = this.#attach(new TFolder(this.vault, path));
    this.vault.trigger('create', folder);
    return folder;
  }

  #attach<T extends TAbstractFile>(file: T): T {
    const replaced = this.get(file.path);
    if (replaced) this.remove(replaced);
    file.parent = this.#folderAt(parentOf(file.path));
    file.parent.children.push(file);
    this.#files.set(file.path, file);
    return file;
  }

  #detach(file: TAbstractFile): void {
    if (file.parent) file.parent.children = file.parent.children.filter((child) => child !== file);
    file.parent = null;
  }
}
