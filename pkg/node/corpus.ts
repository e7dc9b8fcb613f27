import { closeSync, openSync, readdirSync, readSync, type Dirent } from 'node:fs';
import { sep } from 'node:path';
import { isHiddenName } from '../../src/core/base/paths';
import { normalizeLinkName } from '../../src/core/markdown/links/link-syntax';
import type { Progress } from '../../src/core/vault/ports';
import type { Corpus, CorpusContents } from '../../src/core/vault/search/corpus';
import { MAX_SEARCHED_BYTES, SearchNote, type NoteReader } from '../../src/core/vault/search/search-note';
import { fileError, isMissing } from './file-errors';
import { typeOfEntry } from './folder-entries';

/** For one call of the command. Nothing is read until an operation asks. */
export function readCorpus(root: string, progress?: Progress): Corpus {
  return {
    async contents() {
      const contents = new StoredNotes(root).contents();
      let done = 0;
      const note = (path: string) => {
        void progress?.('reading', ++done, contents.files.length);
        return contents.note(path);
      };
      return { ...contents, note };
    },
  };
}

/** Told of each folder just before it is listed. */
type FolderVisitor = (path: string, stored: string) => void;

/** The vault's files and the notes read so far, which are kept until someone says that they have changed. */
export class StoredNotes implements NoteReader {
  private readonly notes = new Map<string, SearchNote>();
  /** Where on disk each real file is. */
  private stored = new Map<string, string>();
  private listed: Omit<CorpusContents, 'note'> | undefined;
  private current: CorpusContents | undefined;
  private buffer: Uint8Array | undefined;
  private hasFailed = false;

  constructor(
    private readonly root: string,
    private readonly visit?: FolderVisitor,
  ) {}

  contents(): CorpusContents {
    this.listed ??= this.list();
    return (this.current ??= { ...this.listed, note: (path) => this.note(path) });
  }

  storedAt(path: string): string | undefined {
    return this.stored.get(path);
  }

  forgetListing(): void {
    this.listed = this.current = undefined;
  }

  forgetNote(path: string): void {
    this.notes.delete(path);
    this.current = undefined;
  }

  forgetNotes(isAffected: (path: string) => boolean): void {
    for (const path of this.notes.keys()) if (isAffected(path)) this.forgetNote(path);
  }

  bytesOf(path: string): Uint8Array {
    // A large buffer is cheap: the system allocates only the pages that are written.
    const buffer = (this.buffer ??= new Uint8Array(MAX_SEARCHED_BYTES));
    try {
      return buffer.subarray(0, readInto(buffer, this.stored.get(path) ?? ''));
    } catch {
      this.hasFailed = true;
      return buffer.subarray(0, 0);
    }
  }

  stringOf(bytes: Uint8Array): string {
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
  }

  /** One that cannot be read is not kept, so it is tried again next time. */
  private note(path: string): SearchNote | undefined {
    const known = this.notes.get(path);
    if (known) return known;
    this.hasFailed = false;
    const note = new SearchNote(path, this);
    if (this.hasFailed) this.forgetNote(path);
    else this.notes.set(path, note);
    return this.notes.get(path);
  }

  /** Unlike `walk`, this follows no symlink: one may lead out of reach, and none is watched. */
  private list(): Omit<CorpusContents, 'note'> {
    const files = new Map<string, string>();
    const folders = new Map([['', this.root]]);
    const links: string[] = [];
    const locked: string[] = [];
    // A map's iterator also visits what is added on the way.
    for (const [folder, storedFolder] of folders) {
      this.visit?.(folder, storedFolder);
      for (const entry of entriesOf(folder, storedFolder, locked)) {
        if (isHiddenName(entry.name)) continue;
        const name = normalizeLinkName(entry.name);
        const path = folder === '' ? name : `${folder}/${name}`;
        const stored = storedFolder + sep + entry.name;
        const type = typeOfEntry(entry, stored);
        const kind = type.isFile() ? files : type.isDirectory() ? folders : undefined;
        if (type.isSymbolicLink()) links.push(path);
        else if (kind && (name === entry.name || !kind.has(path))) kind.set(path, stored);
      }
    }
    this.stored = files;
    this.forgetNotes((path) => !files.has(path));
    return {
      files: [...files.keys()],
      folders: [...folders.keys()].slice(1),
      links,
      ...(locked.length > 0 && { locked }),
    };
  }
}

function entriesOf(path: string, stored: string, locked: string[]): Dirent[] {
  try {
    return readdirSync(stored, { withFileTypes: true });
  } catch (error) {
    if (path === '') throw fileError(stored, error);
    // A subfolder that has just gone is listed as empty. Either way, the rest still counts.
    if (!isMissing(error)) locked.push(path);
    return [];
  }
}

function readInto(buffer: Uint8Array, stored: string): number {
  const descriptor = openSync(stored, 'r');
  try {
    let length = 0;
    for (let count = 1; count > 0 && length < buffer.length; length += count) {
      count = readSync(descriptor, buffer, length, buffer.length - length, null);
    }
    return length;
  } finally {
    closeSync(descriptor);
  }
}
