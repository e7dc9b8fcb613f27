import type * as Api from 'obsidian';
import { LateWork } from '../activity';
import type { App } from '../app';
import { merge } from '../editor/text-changes';
import type { Modelled } from '../strict';
import { Notice } from '../ui/notice';
import type { TAbstractFile, TFile } from '../vault/files';
import type { WorkspaceLeaf } from './leaf';
import { ItemView } from './view';

/** Keeps a view's text and its file in step: it saves some time after an edit, and takes in outside changes. */
export abstract class TextFileView extends ItemView implements Modelled<Api.TextFileView> {
  override navigation = true;
  file: TFile | null = null;
  data = '';
  readonly #app: App;
  readonly #saver: LateWork;
  /** What the view takes the file to hold. */
  #savedText = '';
  #saves = 0;

  constructor(leaf: WorkspaceLeaf) {
    super(leaf);
    const { activity, quirks, vault } = (this.#app = leaf.app);
    this.#saver = new LateWork(activity, quirks.saveDelay, () => this.save());
    const onOwnFile = (name: string, handle: () => void) =>
      this.registerEvent(vault.on(name, (file: TAbstractFile) => file === this.file && handle()));
    onOwnFile('modify', () => activity.start(this.#reload()));
    onOwnFile('rename', () => leaf.pane.draw());
    onOwnFile('delete', () => {
      // Guess: what was typed and not saved goes with the file.
      this.#saver.cancel();
      activity.start(leaf.setViewState({ type: 'empty' }));
    });
  }

  abstract getViewData(): string;
  abstract setViewData(data: string, clear: boolean): void;

  getDisplayText(): string {
    return this.file?.basename ?? '';
  }

  /** Guess: the first edit sets the time, so a person who types on is saved every two seconds. */
  requestSave = (): void => this.#saver.request();

  /** Guess, on the harsh side: it writes what it holds, even when nothing was typed and that is behind the disk. */
  async save(): Promise<void> {
    const { file } = this;
    this.#saver.cancel();
    if (!file) return;
    const text = this.getViewData();
    this.#shareText();
    for (const view of this.#viewsOfFile()) {
      view.#savedText = text;
      view.#saves += 1;
    }
    await this.#app.vault.modify(file, text).catch((error: unknown) => {
      new Notice(`Failed to save "${file.path}". ${String(error)}`);
    });
  }

  /** Not in the API: saves now what would be saved later. */
  async saveIfEdited(): Promise<void> {
    if (this.#saver.isDue) await this.save();
  }

  override onunload(): void {
    this.#app.activity.start(this.saveIfEdited());
    this.file = null;
  }

  /** The view goes on showing the last file until the next is read, and saves what is typed meanwhile. */
  protected async openFile(file: TFile | null): Promise<void> {
    const text = file && (await this.#read(file));
    this.#app.activity.start(this.saveIfEdited());
    this.file = file;
    this.data = this.#savedText = text ?? '';
    this.setViewData(this.data, true);
  }

  /** For a subclass to call when the person or a plugin has changed the text. */
  protected onEdit(): void {
    this.#shareText();
    this.requestSave();
    this.#app.workspace.trigger('quick-preview', this.file, this.data);
  }

  #viewsOfFile(): TextFileView[] {
    const views = this.#app.layout.leaves.map(({ view }): unknown => view);
    return [...new Set([this, ...views])]
      .filter((view) => view instanceof TextFileView)
      .filter(({ file }) => file === this.file);
  }

  /** Other tabs of the same file follow the typing before it is saved. */
  #shareText(): void {
    this.data = this.getViewData();
    for (const view of this.#viewsOfFile()) if (view !== this) view.#show(this.data);
  }

  #show(text: string): void {
    this.data = text;
    this.setViewData(text, false);
  }

  /** Gives nothing for a file that has gone from the disk, of which the vault will hear soon. */
  async #read(file: TFile): Promise<string | undefined> {
    return (await this.#app.vault.readMany([file])).get(file);
  }

  async #reload(): Promise<void> {
    const { file } = this;
    const saves = this.#saves;
    const text = file ? await this.#read(file) : undefined;
    if (text === undefined || file !== this.file || saves !== this.#saves || text === this.#savedText) return;
    const [base, typed] = [this.#savedText, this.getViewData()];
    this.#savedText = text;
    if (!this.#saver.isDue || typed === text) return this.#show(text);
    new Notice(`"${file?.path}" has been modified externally, merging changes automatically.`);
    this.#show(merge(base, typed, text));
  }
}
