import type * as Api from 'obsidian';
import type { App } from '../app';
import type { Modelled } from '../strict';
import { setIcon, setTooltip } from '../ui/icons';
import type { TAbstractFile } from '../vault/files';
import type { WorkspaceLeaf } from './leaf';
import { NotePage } from './note-page';
import { TextFileView } from './text-file-view';

/** Shows a note. Only a test can type in it. The mode `source` is live preview, and `preview` is reading. */
export class MarkdownView extends TextFileView implements Modelled<Api.MarkdownView> {
  override navigation = true;
  readonly #app: App;
  readonly #modeButton = this.addAction('book-open', '', () => this.#toggleMode());
  #mode: Api.MarkdownViewModeType = 'source';
  #isUnsaved = false;
  #page: NotePage | undefined;

  constructor(leaf: WorkspaceLeaf) {
    super(leaf);
    this.#app = leaf.app;
    const onOwnFile = (name: string, handle: () => void) =>
      this.registerEvent(leaf.app.vault.on(name, (file: TAbstractFile) => file === this.file && handle()));
    onOwnFile('modify', () => leaf.app.activity.start(this.#reload()));
    onOwnFile('delete', () => leaf.app.activity.start(leaf.setViewState({ type: 'empty' })));
    onOwnFile('rename', () => {
      this.#redraw();
      leaf.pane.draw();
    });
    this.registerEvent(leaf.app.workspace.on('post-processor-change', () => this.#redraw()));
  }

  getViewType(): string {
    return 'markdown';
  }

  getDisplayText(): string {
    return this.file?.basename ?? '';
  }

  getMode(): Api.MarkdownViewModeType {
    return this.#mode;
  }

  getViewData(): string {
    return this.data;
  }

  /** Not in the API: the person has typed, and the two seconds until the editor saves have not passed. */
  typeUnsaved(text: string): void {
    this.data = text;
    this.#isUnsaved = true;
    this.#app.workspace.trigger('editor-change', null, this);
  }

  /** Guess, on the harsh side: it writes what it holds, even when that is behind the disk. */
  async save(): Promise<void> {
    this.#isUnsaved = false;
    const text = this.data;
    if (this.file) await this.#app.vault.process(this.file, () => text);
  }

  override getState(): Record<string, unknown> {
    return { file: this.file?.path, mode: this.#mode };
  }

  override async setState(state: unknown): Promise<void> {
    const { file: path, mode = this.#mode } = state as { file?: string; mode?: Api.MarkdownViewModeType };
    const file = path === undefined ? this.file : this.#app.vault.getFileByPath(path);
    if (file === this.file && mode === this.#mode) return;
    this.file = file;
    this.#mode = mode;
    const text = await this.#read();
    if (file !== this.file) return;
    this.data = text ?? '';
    this.#redraw();
  }

  override onunload(): void {
    this.file = null;
  }

  /** Gives nothing for a file that has gone from the disk, of which the vault will hear soon. */
  async #read(): Promise<string | undefined> {
    const { file } = this;
    return file ? (await this.#app.vault.readMany([file])).get(file) : undefined;
  }

  async #reload(): Promise<void> {
    const { file } = this;
    const text = await this.#read();
    // Guess, on the harsh side: the app merges fuzzily into unsaved text, and here that merge drops the other change.
    if (text === undefined || file !== this.file || this.#isUnsaved) return;
    this.data = text;
    this.#page?.show(text);
  }

  #toggleMode(): void {
    const mode = this.#mode === 'source' ? 'preview' : 'source';
    this.#app.activity.start(this.leaf.setViewState({ type: 'markdown', state: { mode } }));
  }

  #redraw(): void {
    if (this.#page) this.removeChild(this.#page);
    if (!this.file) return;
    const isLivePreview = this.#mode === 'source';
    setIcon(this.#modeButton, isLivePreview ? 'book-open' : 'pen-line');
    setTooltip(this.#modeButton, isLivePreview ? 'Switch to reading view' : 'Switch to live preview');
    this.containerEl.dataset.mode = this.#mode;
    this.#page = this.addChild(new NotePage(this.#app, this.contentEl, this.file.path, isLivePreview));
    this.#page.show(this.data);
  }
}
