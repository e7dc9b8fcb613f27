import { Component, TextFileView, type App, type TFile } from 'obsidian';
import { areSameBytes, encodeText } from '../../core/base/text/decode';
import type { SavedVersion } from '../../core/history/recording/saved-versions';
import type { Ports } from '../../core/vault/ports';

/** A few more keys may be typed between a save and the news of it. */
const TEXTS_KEPT = 8;
const MOST_VIA = 100;

/**
 * Catches each version of the files that are open. One is the person's if their editor held that text before it was
 * saved. Both kinds are caught at once, so that neither an overwrite nor typing on can hide the version before.
 */
export class OpenFiles extends Component {
  private readonly typed = new WeakMap<TFile, string[]>();
  /** An editor also takes in a change from outside, and that text must not pass for the person's. */
  private readonly lastOutside = new WeakMap<TFile, Uint8Array>();
  private saved = new Map<string, SavedVersion[]>();
  private readonly reading = new Map<string, number>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly app: App,
    private readonly ports: Ports,
  ) {
    super();
  }

  override onload(): void {
    const { workspace } = this.app;
    this.registerEvent(
      workspace.on('editor-change', (editor, { file }) => {
        if (file)
          this.typed.set(file, [...(this.typed.get(file) ?? []), editor.getValue()].slice(-TEXTS_KEPT));
      }),
    );
    // The note may have been changed while no snapshot was looking.
    this.registerEvent(workspace.on('file-open', (file) => file && void this.catchVersion(file, [])));
    for (const { file } of this.views()) if (file) void this.catchVersion(file, []);
  }

  /** Call it as the event comes. Resolves to whether the person saved the file, or to undefined if that is not open. */
  modified(file: TFile): Promise<boolean> | undefined {
    const held = this.views().flatMap((view) => (view.file === file ? view.getViewData() : []));
    const texts = [...(this.typed.get(file) ?? []), ...held];
    this.typed.delete(file);
    return texts.length > 0 ? this.catchVersion(file, texts) : undefined;
  }

  /** Whether a file has a version that `take` has not given yet. */
  has(path: string): boolean {
    return this.saved.has(path) || this.reading.has(path);
  }

  /** Gives the versions caught since the last call, by path. */
  async take(): Promise<Map<string, SavedVersion[]>> {
    await this.queue;
    const { saved } = this;
    this.saved = new Map();
    return saved;
  }

  private views(): TextFileView[] {
    const views: TextFileView[] = [];
    this.app.workspace.iterateAllLeaves(
      ({ view }) => void (view instanceof TextFileView && views.push(view)),
    );
    return views;
  }

  private catchVersion(file: TFile, texts: readonly string[]): Promise<boolean> {
    const { path } = file;
    const { size, mtime } = file.stat;
    const onDisk = this.ports.files.readBytes(path).catch(() => null);
    this.reading.set(path, (this.reading.get(path) ?? 0) + 1);
    const result = this.queue.then(async () => {
      const bytes = await onDisk;
      const outside = this.lastOutside.get(file) ?? null;
      const held = [...new Set(texts)]
        .reverse()
        .map(encodeText)
        .filter((each) => !areSameBytes(each, outside));
      // If the disk has something else by now, the size that the event gave still tells which text was saved.
      const own =
        held.find((each) => areSameBytes(each, bytes)) ??
        held.find(({ length }) => length === size && length !== bytes?.length);
      if (own) await this.add(path, own, mtime, true);
      if (own) this.lastOutside.delete(file);
      if (!bytes || areSameBytes(own ?? null, bytes)) return true;
      this.lastOutside.set(file, bytes);
      await this.add(path, bytes, own ? Date.now() : mtime, false);
      return false;
    });
    this.queue = result.finally(() => {
      const left = (this.reading.get(path) ?? 1) - 1;
      if (left > 0) this.reading.set(path, left);
      else this.reading.delete(path);
    });
    return result;
  }

  private async add(path: string, bytes: Uint8Array, at: number, isPersons: boolean): Promise<void> {
    const hash = await this.ports.codec.hash(bytes);
    const versions = this.saved.get(path) ?? [];
    const last = versions.at(-1);
    if (last?.hash === hash) return;
    const replaced = last?.isPersons && isPersons ? versions.pop() : undefined;
    const via = replaced ? [...replaced.via, replaced.hash].slice(-MOST_VIA) : [];
    this.saved.set(path, [...versions, { hash, bytes, at, isPersons, via }]);
  }
}
