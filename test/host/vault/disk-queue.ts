import { realDelay, type Activity } from '../activity';
import type { Awaitable, Disk, DiskEntry } from '../disk';
import { joinPath, nameOf, normalizePath, parentOf } from '../paths';
import type { Quirks } from '../quirks';

/** The app's one way to the disk: a call at a time, with names in NFC whatever form the disk has them in. */
export class DiskQueue {
  readonly #spellings = new Map<string, string>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly disk: Disk,
    private readonly quirks: Quirks,
    private readonly activity: Activity,
  ) {}

  run<T>(job: (disk: Disk) => Awaitable<T>): Promise<T> {
    const result = this.#last.then(async () => {
      if (this.quirks.fileCallDelay > 0) await realDelay(this.quirks.fileCallDelay);
      return job(this.disk);
    });
    this.#last = Promise.allSettled([result]);
    return this.activity.track(result);
  }

  /** Outside the preview, an address that has the app's shape and loads nothing. */
  urlOf(path: string): string {
    return this.disk.urlOf?.(this.onDisk(path)) ?? `app://stand-in/${encodeURIComponent(path)}`;
  }

  /** The disk's spelling of a vault path. */
  onDisk(path: string): string {
    if (path === '' || path === '/') return '';
    return this.#spellings.get(path) ?? joinPath(this.onDisk(parentOf(path)), nameOf(path));
  }

  /** An entry under the path that the vault lists it by. */
  inVault(entry: DiskEntry): DiskEntry {
    const path = normalizePath(entry.path);
    if (path === entry.path) this.#spellings.delete(path);
    else this.#spellings.set(path, entry.path);
    return { ...entry, path };
  }
}
