import { WidgetType, type EditorView } from '@codemirror/view';
import type { App } from '../app';
import type { Component } from '../component';
import { parseBlocks } from '../metadata/markdown';
import { NoteSection, type ShownNote } from '../workspace/note-section';
import { createCheckbox, toggleTask } from '../workspace/tasks';
import { changesBetween } from './text-changes';

/** What the widgets of one editor draw, and the component that their parts belong to. */
export interface Canvas {
  app: App;
  note: ShownNote;
  owner: Component;
}

const sections = new WeakMap<HTMLElement, NoteSection>();

/** A block or a link, drawn as in reading view. It is kept while its source stays the same and is on the screen. */
export class RenderedWidget extends WidgetType {
  constructor(
    private readonly canvas: Canvas,
    private readonly source: string,
    private readonly isBlock: boolean,
  ) {
    super();
  }

  override eq(other: RenderedWidget): boolean {
    return other.canvas === this.canvas && other.source === this.source && other.isBlock === this.isBlock;
  }

  toDOM(view: EditorView): HTMLElement {
    const { app, note, owner } = this.canvas;
    const [block] = parseBlocks(this.source.split('\n'), 0);
    if (!block) return createSpan({ text: this.source });
    const firstLine = () =>
      view.contentDOM.contains(el) ? view.state.doc.lineAt(view.posAtDOM(el)).number - 1 : undefined;
    const section: NoteSection = new NoteSection(app, note, block, firstLine);
    const { el } = section;
    el.className = this.isBlock ? 'cm-embed-block markdown-rendered' : 'cm-rendered-link';
    // The cursor would land beside a link, and turn it into its source before the click.
    if (!this.isBlock) el.addEventListener('mousedown', (event) => event.preventDefault());
    sections.set(el, owner.addChild(section));
    return el;
  }

  override destroy(el: HTMLElement): void {
    const section = sections.get(el);
    if (section) this.canvas.owner.removeChild(section);
  }
}

export class CheckboxWidget extends WidgetType {
  constructor(private readonly isChecked: boolean) {
    super();
  }

  override eq(other: CheckboxWidget): boolean {
    return other.isChecked === this.isChecked;
  }

  /** Guess: a tick is a transaction with no user event, and does not give the editor the focus. */
  toDOM(view: EditorView): HTMLElement {
    const box = createCheckbox(this.isChecked);
    box.addEventListener('mousedown', (event) => event.preventDefault());
    box.addEventListener('click', () => {
      const { doc } = view.state;
      const line = doc.lineAt(view.posAtDOM(box)).number - 1;
      view.dispatch({ changes: changesBetween(doc.toString(), toggleTask(doc.toString(), line)) });
    });
    return box;
  }
}
