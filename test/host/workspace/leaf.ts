import type * as Api from 'obsidian';
import type { App } from '../app';
import { Events } from '../events';
import { asReal, type Modelled } from '../strict';
import type { TFile } from '../vault/files';
import type { Pane } from './pane';
import { DeferredView, EmptyView, type View } from './view';

export class WorkspaceLeaf extends Events implements Modelled<Api.WorkspaceLeaf> {
  readonly containerEl = createDiv('workspace-leaf');
  #view: View;
  #opening: Promise<void> = Promise.resolve();

  constructor(
    readonly app: App,
    public pane: Pane,
  ) {
    super();
    this.#view = new EmptyView(this);
    this.containerEl.append(this.#view.containerEl);
    this.containerEl.addEventListener('pointerdown', () => app.layout.activate(this));
  }

  get view(): Api.View {
    return asReal(this.#view);
  }

  get isDeferred(): boolean {
    return this.#view instanceof DeferredView;
  }

  getRoot(): Api.WorkspaceItem {
    return asReal(this.pane);
  }

  getContainer(): Api.WorkspaceContainer {
    const { layout } = this.app;
    return asReal(layout.popoutOf(this.pane) ?? layout.main);
  }

  getViewState(): Api.ViewState {
    return { type: this.#view.getViewType(), state: this.#view.getState() };
  }

  setViewState(viewState: Api.ViewState): Promise<void> {
    this.#opening = this.#show(viewState);
    return this.app.activity.track(this.#opening);
  }

  async loadIfDeferred(): Promise<void> {
    await (this.isDeferred ? this.setViewState(this.getViewState()) : this.#opening);
  }

  /** Only notes are drawn. For JSON the app has no editor either: it hands the file to the system. */
  async openFile(file: TFile, { state, active }: Api.OpenViewState = {}): Promise<void> {
    if (file.extension !== 'md') {
      this.app.layout.openedWithoutEditor.push(file.path);
      return;
    }
    await this.setViewState({
      type: 'markdown',
      state: { ...state, file: file.path },
      active: active ?? true,
    });
  }

  detach(): void {
    this.#close();
    this.app.layout.remove(this);
  }

  /** Not in the API: swaps the view for a placeholder, as after a restart or when its plugin is turned off. */
  defer(saved = this.getViewState()): void {
    this.#replaceView(new DeferredView(this, saved));
    this.pane.draw();
  }

  /** Guess: a view is opened before it is given its state, so `onOpen` cannot rely on that. */
  async #show({ type, state = {}, active }: Api.ViewState): Promise<void> {
    if (this.isDeferred || type !== this.#view.getViewType()) {
      const createView = this.app.layout.viewCreators.get(type);
      // Guess: a type that nobody has registered is no error, and waits for its plugin.
      if (!createView) return this.defer({ type, state });
      this.#replaceView(createView(this));
      this.#view.load();
      await this.#view.onOpen();
    }
    await this.#view.setState(state, { history: false });
    this.app.layout.viewChanged(this, active ?? false);
  }

  #replaceView(view: View): void {
    this.#close();
    this.#view = view;
    this.containerEl.append(view.containerEl);
  }

  /** Guess: a view is off the page and unloaded by the time `onClose` runs. */
  #close(): void {
    this.#view.containerEl.remove();
    this.#view.unload();
    this.app.activity.start(this.#view.onClose());
  }
}
