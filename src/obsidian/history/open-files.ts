import { Component, TextFileView, type App, type FileStats, type TFile } from 'obsidian';
import { isTextFile } from '../../core/base/paths';
import { areSameBytes, decodeText, encodeText } from '../../core/base/text/decode';
import type { PersonsEdit, SavedVersion } from '../../core/history/recording/saved-versions';
import type { EditTest } from '../../core/history/recording/small-edits';
import type { Ports } from '../../core/vault/ports';
import { asInEditor } from '../unsaved-edits';
import { isSave, type PersonsActs } from './persons-acts';

/** A few more keys may be typed between a save and the news of it. */
const TEXTS_KEPT = 8;

interface OpenFile {
  /** What its editor has held since the last save, the oldest first. */
  texts: string[];
  /** What it held on the disk when it was last read. */
  last?: SavedVersion;
}

interface Sighting {
  /** What the event said of the file. It is absent if the file was only opened. */
  readonly stat?: FileStats;
  /** What its views showed at that moment. */
  readonly shown?: readonly string[];
  readonly test?: EditTest;
}

/**
 * Reads each version of an open file as soon as it is written, so that neither an overwrite nor typing on can hide the
 * one before. A version is the person's if their editor held that text before it was saved.
 */
export class OpenFiles extends Component {
  private readonly known = new WeakMap<TFile, OpenFile>();

  constructor(
    private readonly app: App,
    private readonly ports: Ports,
    private readonly acts: PersonsActs,
  ) {
    super();
  }

  override onload(): void {
    const { workspace } = this.app;
    this.registerEvent(
      workspace.on('editor-change', (editor, { file }) => this.held(file, editor.getValue())),
    );
    // A property that is edited in reading view goes through no editor.
    this.registerEvent(workspace.on('quick-preview', (file, text) => this.held(file, text)));
    this.registerEvent(workspace.on('file-open', (file) => this.opened(file)));
    for (const { file } of this.views()) this.opened(file);
  }

  /**
   * Call it as the event comes. `test` passes the edits that the person may just have made without an editor. Resolves to
   * whether their editor saved the file.
   */
  async modified(file: TFile, test?: EditTest): Promise<boolean> {
    if (!isTextFile(file.path)) return false;
    const shown = this.views().flatMap((view) => (view.file === file ? view.getViewData() : []));
    if (shown.length === 0 && !this.known.get(file)?.texts.length) this.known.delete(file);
    if (!test && !this.known.has(file)) return false;
    return isSave(await this.look(file, { stat: { ...file.stat }, shown, test }));
  }

  /** Reading a file in order to edit it saves what was typed in it. */
  async saveTyping(): Promise<void> {
    for (const { file } of this.views())
      if (file && this.known.get(file)?.texts.length)
        await this.ports.files.readForEdit(file.path).catch(() => null);
  }

  private views(): TextFileView[] {
    const views: TextFileView[] = [];
    this.app.workspace.iterateAllLeaves(
      ({ view }) => void (view instanceof TextFileView && views.push(view)),
    );
    return views;
  }

  private entryOf(file: TFile): OpenFile {
    const open = this.known.get(file) ?? { texts: [] };
    this.known.set(file, open);
    return open;
  }

  private held(file: TFile | null, text: string): void {
    const open = file && this.entryOf(file);
    if (open && open.texts.at(-1) !== text) open.texts = [...open.texts, text].slice(-TEXTS_KEPT);
  }

  /** The file may have been changed since the last snapshot, and what the person types must not cover that up. */
  private opened(file: TFile | null): void {
    if (!file || !isTextFile(file.path)) return;
    this.entryOf(file);
    void this.look(file, {});
  }

  private look(file: TFile, { stat, shown = [], test }: Sighting): Promise<PersonsEdit | undefined> {
    const [{ path }, open] = [file, this.known.get(file) ?? { texts: [] }];
    const [typed, at, since] = [open.texts, file.stat.mtime, Date.now()];
    // A view reads the file at the same event. Ours is the later read, so that no view is ahead of it.
    const reading = Promise.resolve()
      .then(() => this.ports.files.readBytes(path))
      .catch(() => null);
    const versionOf = async (bytes: Uint8Array) => ({
      hash: await this.ports.codec.hash(bytes),
      bytes,
      at,
      seenAt: since,
    });

    return this.acts.add(async () => {
      const [bytes, previous] = [await reading, open.last];
      const isAsBefore = previous !== undefined && areSameBytes(previous.bytes, bytes);
      if (isAsBefore && (stat?.size ?? bytes?.length) === bytes?.length) return undefined;
      // An editor also takes in a change from outside, and that text must not pass for the person's.
      const takenIn = previous && asInEditor(decodeText(previous.bytes));
      const texts = [...typed, ...(previous ? shown : [])].filter((text) => text !== takenIn);
      const saved = await this.savedAmong(texts, path, bytes, stat);
      const done = [takenIn, ...texts.slice(0, saved + 1)];
      open.texts = open.texts.filter((text) => !done.includes(text));

      const text = texts[saved];
      const own = text === undefined ? undefined : await versionOf(encodeText(text));
      open.last = !bytes || areSameBytes(own?.bytes ?? null, bytes) ? own : await versionOf(bytes);
      const version = own ?? (test && open.last);
      return version && { path, previous, via: [], version, since, test: own ? undefined : test };
    });
  }

  /** The index of the text that was saved, or -1. */
  private async savedAmong(
    texts: readonly string[],
    path: string,
    onDisk: Uint8Array | null,
    event?: FileStats,
  ) {
    const encoded = texts.map(encodeText);
    const same = encoded.map((bytes) => areSameBytes(bytes, onDisk)).lastIndexOf(true);
    // If the file has been overwritten since the event, the size that it gave still tells which text was saved.
    const fitting = encoded.map(({ length }) => length).lastIndexOf(event?.size ?? -1);
    if (same >= 0 || fitting < 0) return same;
    if (event?.size !== onDisk?.length) return fitting;
    const now = await this.app.vault.adapter.stat(path).catch(() => null);
    return now?.mtime === event?.mtime ? -1 : fitting;
  }
}
