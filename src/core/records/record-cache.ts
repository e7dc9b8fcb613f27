import { mayHoldOwnFiles } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import type { Assembled } from './assemble-record';
import { readRecordNote, type RecordNote } from './record-note';

/** The parsed form of one version of a record's note. */
export interface CachedNote {
  readonly text: string;
  readonly note: RecordNote;
  /** Only a finished record is kept, since any other may change with the time or the rules. */
  finished?: Assembled;
}

/**
 * Spares the dashboard from reading and parsing thousands of records again whenever one changes. Its owner must call
 * `forget` for each file that changes. Decisions never use it, and always read the disk.
 */
export class RecordCache {
  private readonly files = new Map<string, { text: Promise<string | null>; parsed?: CachedNote }>();

  /** Wraps a context so that it reads each of the product's own files only once. */
  over(context: Context): Context {
    const { files, control } = context;
    const read = (path: string) => {
      if (!mayHoldOwnFiles(control.folders, path)) return files.read(path);
      const cached = this.files.get(path) ?? { text: files.read(path) };
      this.files.set(path, cached);
      cached.text.catch(() => this.forget(path));
      return cached.text;
    };
    return { ...context, files: { ...files, read } };
  }

  parse(path: string, text: string): CachedNote {
    const cached = this.files.get(path);
    const parsed = cached?.parsed?.text === text ? cached.parsed : { text, note: readRecordNote(text) };
    if (cached) cached.parsed = parsed;
    return parsed;
  }

  forget(path: string): void {
    this.files.delete(path);
  }
}
