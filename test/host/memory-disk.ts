import { missingFileError, type Disk, type DiskEntry } from './disk';
import { joinPath, nameOf, parentOf } from './paths';

interface Stored {
  entry: DiskEntry;
  bytes: Uint8Array;
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

export class MemoryDisk implements Disk {
  readonly name = 'Vault';
  readonly #stored = new Map<string, Stored>();
  readonly #watchers = new Set<() => void>();
  readonly #keyOf: (path: string) => string;
  #writes = 0;

  constructor(files: Record<string, string | Uint8Array> = {}, { caseInsensitive = false } = {}) {
    this.#keyOf = (path) => (caseInsensitive ? path.toLowerCase() : path);
    this.#store('', 'folder');
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  scan(): DiskEntry[] {
    return [...this.#stored.values()].map(({ entry }) => entry).filter(({ path }) => path !== '');
  }

  list(folder: string): DiskEntry[] {
    if (this.stat(folder)?.type !== 'folder') throw missingFileError(folder);
    return this.scan().filter(({ path }) => this.#keyOf(parentOf(path)) === this.#keyOf(folder));
  }

  stat(path: string): DiskEntry | null {
    return this.#stored.get(this.#keyOf(path))?.entry ?? null;
  }

  read(path: string): string {
    return decoder.decode(this.readBytes(path));
  }

  readBytes(path: string): Uint8Array {
    const stored = this.#stored.get(this.#keyOf(path));
    if (stored?.entry.type !== 'file') throw missingFileError(path);
    return stored.bytes;
  }

  readMany(paths: string[]): (string | null)[] {
    return paths.map((path) => (this.stat(path)?.type === 'file' ? this.read(path) : null));
  }

  write(path: string, content: string | Uint8Array): void {
    this.makeFolder(parentOf(path));
    this.#store(
      path,
      'file',
      typeof content === 'string' ? encoder.encode(content) : new Uint8Array(content),
    );
  }

  append(path: string, text: string): void {
    const before = this.stat(path) ? this.readBytes(path) : [];
    this.write(path, Uint8Array.from([...before, ...encoder.encode(text)]));
  }

  makeFolder(path: string): void {
    if (this.stat(path)?.type === 'folder') return;
    this.makeFolder(parentOf(path));
    this.#store(path, 'folder');
  }

  move(from: string, to: string): void {
    if (!this.stat(from) || !this.stat(parentOf(to))) throw missingFileError(from);
    for (const { entry, bytes } of this.#take(from)) {
      const path = to + entry.path.slice(from.length);
      this.#stored.set(this.#keyOf(path), { entry: { ...entry, path }, bytes });
    }
    this.#notify();
  }

  remove(path: string): void {
    if (this.#take(path).length === 0) throw missingFileError(path);
    this.#notify();
  }

  watch(onChange: () => void): () => void {
    this.#watchers.add(onChange);
    return () => this.#watchers.delete(onChange);
  }

  #store(asked: string, type: DiskEntry['type'], bytes: Uint8Array = new Uint8Array()): void {
    const before = this.stat(asked);
    if (before && before.type !== type) throw new Error(`EEXIST: '${asked}' is a ${before.type}`);
    // A case-insensitive disk keeps the spelling that a name was first given.
    const path = before?.path ?? joinPath(this.stat(parentOf(asked))?.path ?? '', nameOf(asked));
    const mtime = Date.now();
    const version = String(++this.#writes);
    const entry = { path, type, ctime: before?.ctime ?? mtime, mtime, size: bytes.length, version };
    this.#stored.set(this.#keyOf(path), { entry, bytes });
    this.#notify();
  }

  #take(path: string): Stored[] {
    const prefix = `${this.#keyOf(path)}/`;
    const taken = [...this.#stored].filter(([key]) => `${key}/`.startsWith(prefix));
    for (const [key] of taken) this.#stored.delete(key);
    return taken.map(([, stored]) => stored);
  }

  #notify(): void {
    for (const watcher of this.#watchers) watcher();
  }
}
