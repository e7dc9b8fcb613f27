import type * as Api from 'obsidian';
import type { App } from '../app';
import { Editor } from '../editor/editor';
import { SourceEditor } from '../editor/source-editor';
import { retitle } from '../explorer/file-actions';
import { readFrontmatter } from '../metadata/frontmatter';
import { asReal, type Modelled } from '../strict';
import { onEntered } from '../ui/fields';
import { setIcon, setTooltip } from '../ui/icons';
import type { TAbstractFile } from '../vault/files';
import type { WorkspaceLeaf } from './leaf';
import { NoteBody } from './note-body';
import { NoteLinks } from './note-links';
import type { ShownNote } from './note-section';
import { PropertiesTable } from './properties-table';
import { TextFileView } from './text-file-view';

interface NoteState {
  file?: string;
  mode?: Api.MarkdownViewModeType;
  /** In the mode `source`: plain text in place of live preview. */
  source?: boolean;
}

/** The app's wrappers around a note that is read, outermost first. Class names are convention, not API. */
const READING = [
  'markdown-reading-view',
  'markdown-preview-view markdown-rendered',
  'markdown-preview-sizer',
];

/** Shows a note. The mode `source` is the editor, and `preview` is reading. */
export class MarkdownView extends TextFileView implements Modelled<Api.MarkdownView> {
  readonly editor: Api.Editor;
  hoverPopover: Api.HoverPopover | null = null;
  /** Not in the API. */
  readonly sourceEditor: SourceEditor;
  readonly #app: App;
  readonly #modeButton = this.addAction('book-open', '', () => this.#toggleMode());
  readonly #titleEl = createDiv({ cls: 'inline-title', attr: { contenteditable: true } });
  readonly #properties = new PropertiesTable((change) => this.#edit(change));
  readonly #links: NoteLinks;
  readonly #cssClasses = new WeakMap<Element, string[]>();
  #mode: Api.MarkdownViewModeType = 'source';
  #isPlainSource = false;
  #reading: NoteBody | undefined;

  constructor(leaf: WorkspaceLeaf) {
    super(leaf);
    const { vault, workspace } = (this.#app = leaf.app);
    this.sourceEditor = this.addChild(
      new SourceEditor(leaf.app, this, (isEdit) => this.#onEditorChange(isEdit)),
    );
    this.editor = asReal(new Editor(this.sourceEditor.cm));
    this.#links = this.addChild(new NoteLinks(leaf.app, this));
    onEntered(this.#titleEl, (title) => {
      if (!this.file) return;
      retitle(leaf.app, this.file, title);
      this.#titleEl.setText(this.file.basename);
    });
    this.registerEvent(vault.on('rename', (file: TAbstractFile) => file === this.file && this.#redraw()));
    this.registerEvent(workspace.on('post-processor-change', () => this.#redraw()));
  }

  getViewType(): string {
    return 'markdown';
  }

  getMode(): Api.MarkdownViewModeType {
    return this.#mode;
  }

  getViewData(): string {
    return this.#mode === 'source' ? this.editor.getValue() : this.data;
  }

  /** Guess: in reading view the editor is left behind, and so no `editor-change` is raised. */
  setViewData(data: string, clear: boolean): void {
    this.data = data;
    if (clear) return this.#redraw(true);
    if (this.#mode === 'source') this.sourceEditor.show(data);
    this.#reading?.show();
    this.#drawProperties();
  }

  override getState(): Record<string, unknown> {
    return { file: this.file?.path, mode: this.#mode, source: this.#isPlainSource };
  }

  override async setState(state: unknown): Promise<void> {
    const { file: path, mode = this.#mode, source = this.#isPlainSource } = state as NoteState;
    const file = path === undefined ? this.file : this.#app.vault.getFileByPath(path);
    if (file === this.file && mode === this.#mode && source === this.#isPlainSource) return;
    this.data = this.getViewData();
    // The editor has to hold the text before it becomes what `getViewData` reads.
    if (mode === 'source' && this.#mode !== 'source') this.sourceEditor.open(this.data);
    this.#mode = mode;
    this.#isPlainSource = source;
    if (file === this.file) this.#redraw();
    else await this.openFile(file);
  }

  /** Raised for typing, for a plugin's edit, and for an outside change as the editor takes it in. */
  #onEditorChange(isEdit: boolean): void {
    if (isEdit && this.#mode === 'source') {
      this.onEdit();
      this.#drawProperties();
    }
    this.#app.workspace.trigger('editor-change', this.editor, this);
  }

  #edit(change: (text: string) => string): void {
    this.setViewData(change(this.getViewData()), false);
    this.onEdit();
  }

  #toggleMode(): void {
    const mode = this.#mode === 'source' ? 'preview' : 'source';
    this.#app.activity.start(this.leaf.setViewState({ type: 'markdown', state: { mode } }));
  }

  #drawProperties(): void {
    this.#properties.show(this.#mode === 'source' && this.#isPlainSource ? '' : this.data);
    this.#links.markUnresolved();
    this.#applyCssClasses();
  }

  /** The names in a note's `cssclasses` property become classes of the element that shows it. */
  #applyCssClasses(): void {
    const names = [readFrontmatter(this.data.split('\n')).properties?.cssclasses].flat();
    const wanted = names.filter((name): name is string => typeof name === 'string' && /^\S+$/.test(name));
    for (const el of this.contentEl.querySelectorAll('.markdown-source-view, .markdown-preview-view')) {
      el.classList.remove(...(this.#cssClasses.get(el) ?? []));
      el.classList.add(...wanted);
      this.#cssClasses.set(el, wanted);
    }
  }

  #shownNote(path: string): ShownNote {
    return {
      path,
      embeddedIn: [],
      getText: () => this.getViewData(),
      // Guess: a box that is ticked in reading view is saved at once.
      edit: (change) => {
        this.#edit(change);
        return this.save();
      },
    };
  }

  #redraw(isNewFile = false): void {
    const { sourceEditor: source, file } = this;
    const isEditing = this.#mode === 'source';
    if (this.#reading) this.removeChild(this.#reading);
    this.#reading = undefined;
    source.previewAs(undefined);
    if (isNewFile) source.open(this.data);
    if (!file) return this.contentEl.empty();

    setIcon(this.#modeButton, isEditing ? 'book-open' : 'pen-line');
    setTooltip(this.#modeButton, isEditing ? 'Switch to reading view' : 'Switch to live preview');
    this.containerEl.dataset.mode = this.#mode;
    this.#titleEl.setText(file.basename);
    const note = this.#shownNote(file.path);
    if (isEditing) {
      this.contentEl.setChildrenInPlace([source.el]);
      source.followWindow();
      source.headerEl.prepend(this.#titleEl, this.#properties.el);
      if (!this.#isPlainSource) source.previewAs(note);
    } else {
      this.contentEl.empty();
      const sizer = READING.reduce((outer, cls) => outer.createDiv(cls), this.contentEl);
      sizer.append(this.#titleEl, this.#properties.el);
      this.#reading = this.addChild(
        new NoteBody(this.#app, note, sizer.createDiv('markdown-preview-section')),
      );
      this.#reading.show();
    }
    this.#drawProperties();
  }
}
