import type * as Api from 'obsidian';
import { LateWork, type Activity } from '../activity';
import { Platform } from '../device';
import { missingFileError, moveToFreePath, refuseTimes, type Disk } from '../disk';
import { Events } from '../events';
import { isDotPath, nameOf, normalizePath, parentOf } from '../paths';
import type { Quirks } from '../quirks';
import { asReal, type Modelled } from '../strict';
import { Adapter } from './adapter';
import { DiskQueue } from './disk-queue';
import { FileTree } from './file-tree';
import { TFile, TFolder, withDescendants, type TAbstractFile } from './files';

const withoutBom = (text: string) => text.replace(/^\ufeff/, '');

function checkName(path: string): void {
  const forbidden = (Platform.isAndroidApp ? /[:*?<>"]/ : /:/).exec(nameOf(path));
  if (forbidden) throw new Error(`A file name cannot contain ${forbidden[0]}`);
}

export class Vault extends Events implements Modelled<Api.Vault> {
  readonly adapter: Api.DataAdapter;
  readonly configDir: string;
  /** Not in the API: brings outside changes in. */
  readonly watcher: LateWork;
  readonly #name: string;
  readonly #quirks: Quirks;
  readonly #queue: DiskQueue;
  readonly #tree = new FileTree(asReal(this));
  /** Keyed by `stat`, which is replaced whenever the vault hears of a change. */
  readonly #texts = new WeakMap<Api.FileStats, string>();

  constructor(disk: Disk, quirks: Quirks, activity: Activity) {
    super();
    this.#name = disk.name;
    this.#quirks = quirks;
    this.#queue = new DiskQueue(disk, quirks, activity);
    this.adapter = asReal(new Adapter(this.#queue));
    this.configDir = quirks.configDir;
    this.watcher = new LateWork(activity, quirks.watcherDelay, () =>
      this.#queue.run(async () => {
        const entries = await disk.scan(this.configDir);
        this.#tree.reconcile(entries.map((entry) => this.#queue.inVault(entry)));
      }),
    );
  }

  static recurseChildren(root: TFolder, visit: (file: TAbstractFile) => unknown): void {
    for (const file of withDescendants(root)) visit(file);
  }

  getName(): string {
    return this.#name;
  }

  getRoot(): TFolder {
    return this.#tree.root;
  }

  getAbstractFileByPath(path: string): TAbstractFile | null {
    return this.#tree.get(path);
  }

  getFileByPath(path: string): TFile | null {
    const file = this.#tree.get(path);
    return file instanceof TFile ? file : null;
  }

  getFolderByPath(path: string): TFolder | null {
    const folder = this.#tree.get(path);
    return folder instanceof TFolder ? folder : null;
  }

  getAllLoadedFiles(): TAbstractFile[] {
    return withDescendants(this.#tree.root);
  }

  getFiles(): TFile[] {
    return this.getAllLoadedFiles().filter((file) => file instanceof TFile);
  }

  getMarkdownFiles(): TFile[] {
    return this.getFiles().filter((file) => file.extension === 'md');
  }

  getAllFolders(includeRoot = false): TFolder[] {
    const folders = this.getAllLoadedFiles().filter((file) => file instanceof TFolder);
    return folders.filter((folder) => includeRoot || !folder.isRoot());
  }

  async read(file: TFile): Promise<string> {
    const { stat } = file;
    const text = withoutBom(await this.adapter.read(file.path));
    this.#texts.set(stat, text);
    return text;
  }

  /** Stale after an outside write, until the watcher reports it. */
  async cachedRead(file: TFile): Promise<string> {
    return this.#texts.get(file.stat) ?? this.read(file);
  }

  readBinary(file: TFile): Promise<ArrayBuffer> {
    return this.adapter.readBinary(file.path);
  }

  /** Guess: the file's time is in the address, so that a changed image is loaded anew. */
  getResourcePath(file: TFile): string {
    return `${this.#queue.urlOf(file.path)}?${file.stat.mtime}`;
  }

  /** Not in the API: one trip to the disk for the indexer, which leaves out files that have gone. */
  readMany(files: TFile[]): Promise<Map<TFile, string>> {
    return this.#queue.run(async (disk) => {
      const texts = await disk.readMany(files.map((file) => this.#queue.onDisk(file.path)));
      const found = new Map<TFile, string>();
      for (const [index, file] of files.entries()) {
        const text = texts[index];
        if (typeof text === 'string') found.set(file, withoutBom(text));
      }
      for (const [file, text] of found) this.#texts.set(file.stat, text);
      return found;
    });
  }

  create(path: string, text: string, options?: Api.DataWriteOptions): Promise<TFile> {
    refuseTimes(options);
    return this.#createFile(path, text);
  }

  createBinary(path: string, data: ArrayBuffer, options?: Api.DataWriteOptions): Promise<TFile> {
    refuseTimes(options);
    return this.#createFile(path, new Uint8Array(data));
  }

  modify(file: TFile, text: string, options?: Api.DataWriteOptions): Promise<void> {
    refuseTimes(options);
    return this.#overwrite(file, text);
  }

  modifyBinary(file: TFile, data: ArrayBuffer, options?: Api.DataWriteOptions): Promise<void> {
    refuseTimes(options);
    return this.#overwrite(file, new Uint8Array(data));
  }

  createFolder(path: string): Promise<TFolder> {
    return this.#add(normalizePath(path), 'Folder already exists.', async (disk, target) => {
      await disk.makeFolder(target);
    });
  }

  /** A read and then a write: atomic against other callers in the app, but not against other programs. */
  process(file: TFile, change: (text: string) => string): Promise<string> {
    return this.#queue.run(async (disk) => {
      const target = this.#queue.onDisk(file.path);
      const stored = await disk.read(target);
      const before = this.#quirks.processDropsBom ? withoutBom(stored) : stored;
      // Guess: a callback that throws leaves the file alone.
      const after = change(before);
      await this.#quirks.duringProcess(file.path);
      if (after === before) return after;
      await disk.write(target, after);
      await this.#notice(disk, target);
      return after;
    });
  }

  /** Guess: a true append, so it keeps what another program wrote a moment ago. */
  append(file: TFile, text: string): Promise<void> {
    return this.#queue.run(async (disk) => {
      const target = this.#queue.onDisk(file.path);
      await disk.append(target, text);
      await this.#notice(disk, target);
    });
  }

  /** Leaves links alone. Guess: like `create`, it makes no parent folder. */
  rename(file: TAbstractFile, newPath: string): Promise<void> {
    const path = normalizePath(newPath);
    return this.#queue.run(async (disk) => {
      checkName(path);
      if (path === file.path) return;
      await moveToFreePath(disk, this.#queue.onDisk(file.path), this.#queue.onDisk(path));
      if (isDotPath(path)) this.#tree.remove(file);
      else this.#tree.move(file, path);
    });
  }

  /** Not in the API: what `FileManager.trashFile` comes to. */
  removeForGood(file: TAbstractFile): Promise<void> {
    return this.#queue.run(async (disk) => {
      await disk.remove(this.#queue.onDisk(file.path));
      this.#tree.remove(file);
    });
  }

  /** Not in the API: writes into the config folder, for `Plugin.saveData`. */
  writeConfig(path: string, text: string): Promise<void> {
    return this.#queue.run(async (disk) => disk.write(path, text));
  }

  #createFile(path: string, content: string | Uint8Array): Promise<TFile> {
    return this.#add(normalizePath(path), 'File already exists.', async (disk, target) => {
      if (!(await disk.stat(parentOf(target)))) throw missingFileError(path);
      await disk.write(target, content);
    });
  }

  /** Guess: a plain write, so it brings back a file that another program has just deleted. */
  #overwrite(file: TFile, content: string | Uint8Array): Promise<void> {
    return this.#queue.run(async (disk) => {
      const target = this.#queue.onDisk(file.path);
      if (!(await disk.stat(parentOf(target)))) throw missingFileError(file.path);
      await disk.write(target, content);
      await this.#notice(disk, target);
    });
  }

  /** Asks the disk, not the tree, whether the path is taken. On a dot path the result is null, despite its type. */
  #add<T>(path: string, ifTaken: string, make: (disk: Disk, target: string) => Promise<void>): Promise<T> {
    return this.#queue.run(async (disk) => {
      checkName(path);
      const target = this.#queue.onDisk(path);
      if (await disk.stat(target)) throw new Error(ifTaken);
      await make(disk, target);
      await this.#notice(disk, target);
      return this.#tree.get(path) as T;
    });
  }

  /** Guess: the app's own writes raise their events before they resolve. */
  async #notice(disk: Disk, target: string): Promise<void> {
    const entry = await disk.stat(target);
    if (entry) this.#tree.update(this.#queue.inVault(entry));
  }
}
