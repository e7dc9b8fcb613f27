import { history, historyKeymap, insertNewline, standardKeymap } from '@codemirror/commands';
import { Annotation, Compartment, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, type ViewUpdate } from '@codemirror/view';
import type * as Api from 'obsidian';
import type { App } from '../app';
import { Component } from '../component';
import type { ShownNote } from '../workspace/note-section';
import { editorInfoField, editorLivePreviewField, isLivePreview } from './fields';
import { bodyStart, livePreview } from './live-preview';
import { changesBetween, withLf } from './text-changes';

/** Marks text that the view put in. Guess: as in the app, such a transaction has the user event `set`. */
const fromView = Annotation.define<boolean>();

/** A note's CodeMirror, with the extensions of the app and of plugins. */
export class SourceEditor extends Component {
  readonly el = createDiv('markdown-source-view mod-cm6');
  readonly cm = new EditorView({ parent: this.el });
  /** Above the text. The app wraps both in a `.cm-sizer`, in which the published CodeMirror cannot place a gutter. */
  readonly headerEl = this.cm.scrollDOM.createDiv({ cls: 'cm-header', prepend: true });
  readonly #options = new Compartment();
  #preview: Extension | undefined;

  constructor(
    private readonly app: App,
    private readonly info: Api.MarkdownFileInfo,
    private readonly onChange: (isEdit: boolean) => void,
  ) {
    super();
    this.register(this.el.onWindowMigrated(() => this.followWindow()));
    this.register(() => this.cm.destroy());
  }

  /** Guess: opening a note is a new state and no transaction, so it raises no `editor-change`. */
  open(text: string): void {
    const doc = EditorState.create({ doc: text }).doc;
    const extensions = [
      editorInfoField.init(() => this.info),
      editorLivePreviewField,
      history(),
      keymap.of([{ key: 'Enter', run: insertNewline }, ...standardKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Note' }),
      EditorView.updateListener.of((update) => this.#onUpdate(update)),
      this.#options.of(this.#currentOptions()),
    ];
    this.cm.setState(EditorState.create({ doc, selection: { anchor: bodyStart(doc) }, extensions }));
  }

  show(text: string): void {
    const changes = changesBetween(this.cm.state.doc.toString(), withLf(text));
    if (changes.length > 0) this.cm.dispatch({ changes, userEvent: 'set', annotations: fromView.of(true) });
  }

  /** Draws the note as live preview, with every block made anew, or with none given, as plain source. */
  previewAs(note: ShownNote | undefined): void {
    this.#preview = note && [isLivePreview.of(true), livePreview({ app: this.app, note, owner: this })];
    this.el.toggleClass('is-live-preview', note !== undefined);
    this.updateOptions();
  }

  updateOptions(): void {
    this.cm.dispatch({ effects: this.#options.reconfigure(this.#currentOptions()) });
  }

  followWindow(): void {
    this.cm.setRoot(this.el.doc);
  }

  /** The copy is what makes a plugin's later change to its array wait for `updateOptions`. */
  #currentOptions(): Extension {
    return [this.#preview ?? [], (this.app.editorExtensions as unknown[]).flat(Infinity) as Extension[]];
  }

  #onUpdate({ docChanged, transactions }: ViewUpdate): void {
    if (docChanged) this.onChange(transactions.some((each) => each.docChanged && !each.annotation(fromView)));
  }
}
