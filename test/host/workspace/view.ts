import type * as Api from 'obsidian';
import { Component } from '../component';
import { asReal, type Modelled } from '../strict';
import { addIconButton } from '../ui/icons';
import type { WorkspaceLeaf } from './leaf';

export abstract class View extends Component implements Modelled<Api.View> {
  app: Api.App;
  leaf: Api.WorkspaceLeaf;
  icon = 'file';
  navigation = false;
  scope: Api.Scope | null = null;
  containerEl = createDiv('workspace-leaf-content');

  constructor(leaf: WorkspaceLeaf) {
    super();
    this.app = leaf.app.api;
    this.leaf = asReal(leaf);
    // Guess: the app asks for the type this early, before a subclass has set its own fields.
    this.containerEl.dataset.type = (this as View).getViewType();
  }

  abstract getViewType(): string;
  abstract getDisplayText(): string;

  getIcon(): string {
    return this.icon;
  }

  getState(): Record<string, unknown> {
    return {};
  }

  async setState(_state: unknown, _result: Api.ViewStateResult): Promise<void> {}

  async onOpen(): Promise<void> {}

  async onClose(): Promise<void> {}

  onResize(): void {}
}

export abstract class ItemView extends View implements Modelled<Api.ItemView> {
  readonly #actionsEl = this.containerEl
    .createDiv('view-header', (header) => header.createDiv('view-header-title'))
    .createDiv('view-actions');
  contentEl = this.containerEl.createDiv('view-content');

  /** Sidebars hide the header, and these actions with it. */
  addAction(icon: string, title: string, callback: (event: MouseEvent) => unknown): HTMLElement {
    return addIconButton(this.#actionsEl, 'view-action', icon, title, callback);
  }
}

export class EmptyView extends ItemView {
  override navigation = true;

  constructor(leaf: WorkspaceLeaf) {
    super(leaf);
    this.contentEl.createDiv({ cls: 'empty-state', text: 'No file is open' });
  }

  getViewType(): string {
    return 'empty';
  }

  getDisplayText(): string {
    return 'New tab';
  }
}

/** Holds the place of a view that has not been built: it has the view's type and state, but not its class. */
export class DeferredView extends View {
  readonly #saved: Api.ViewState;

  constructor(leaf: WorkspaceLeaf, saved: Api.ViewState) {
    super(leaf);
    this.#saved = saved;
  }

  getViewType(): string {
    return #saved in this ? this.#saved.type : 'deferred';
  }

  getDisplayText(): string {
    return this.#saved.type;
  }

  override getState(): Record<string, unknown> {
    return this.#saved.state ?? {};
  }
}
