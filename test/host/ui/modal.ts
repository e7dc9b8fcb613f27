import type * as Api from 'obsidian';
import type { App } from '../app';
import { Strict, type Modelled } from '../strict';
import { addIconButton } from './icons';
import { overlays, Scope } from './keymap';

const FOCUSABLE = ':is(a[href], button, input, select, textarea, [tabindex="0"]):not(:disabled)';

export class Modal extends Strict implements Modelled<Api.Modal> {
  app: Api.App;
  scope = new Scope();
  containerEl = createDiv('modal-container mod-dim');
  modalEl = this.containerEl.createDiv({ cls: 'modal', attr: { tabindex: -1 } });
  titleEl = this.modalEl.createDiv('modal-header').createDiv('modal-title');
  contentEl = this.modalEl.createDiv('modal-content');
  #focusedBefore: Element | null = null;

  constructor(app: App) {
    super();
    this.app = app.api;
    this.containerEl
      .createDiv({ cls: 'modal-bg', prepend: true })
      .addEventListener('click', () => this.close());
    addIconButton(this.modalEl, 'modal-close-button', 'x', 'Close', () => this.close());
    this.scope.register([], 'Escape', () => {
      this.close();
      return false;
    });
  }

  open(): void {
    if (overlays.has(this)) return;
    overlays.add(this);
    this.#focusedBefore = activeDocument.activeElement;
    activeDocument.body.append(this.containerEl);
    void this.onOpen();
    // Observed by plugin authors, as in dotpm/obsidian-pm#309: the first control takes the focus once `onOpen` has
    // returned, wherever `onOpen` put it.
    (this.modalEl.querySelector<HTMLElement>(FOCUSABLE) ?? this.modalEl).focus();
  }

  close(): void {
    if (!overlays.delete(this)) return;
    this.containerEl.remove();
    if (this.#focusedBefore?.instanceOf(HTMLElement)) this.#focusedBefore.focus();
    this.onClose();
  }

  onOpen(): Promise<void> | void {}

  onClose(): void {}

  setTitle(title: string): this {
    this.titleEl.setText(title);
    return this;
  }

  setContent(content: string | DocumentFragment): this {
    this.contentEl.setText(content);
    return this;
  }
}
