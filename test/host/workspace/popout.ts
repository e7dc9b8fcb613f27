import type * as Api from 'obsidian';
import { Events } from '../events';
import type { Modelled } from '../strict';
import { prepareWindow } from '../ui/dom';
import { Pane } from './pane';

/** A pop-out. An iframe gives it what matters of a window: a document and constructors of its own. */
export class WorkspaceWindow extends Events implements Modelled<Api.WorkspaceWindow> {
  readonly #frame = document.body.createEl('iframe', { cls: 'stand-in-popout', title: 'Pop-out window' });
  readonly win = this.#frame.contentWindow as Window;
  readonly doc = this.win.document;
  /** Not in the API. */
  readonly pane: Pane;

  constructor() {
    super();
    prepareWindow(this.win as typeof window, document);
    this.pane = new Pane(this.doc.body.createDiv('app-container').createDiv('workspace'), 'mod-root');
  }

  /** Not in the API. */
  remove(): void {
    this.#frame.remove();
  }
}
