import type * as Api from 'obsidian';
import type { App } from '../app';
import { Platform } from '../device';
import type { TFile } from '../vault/files';
import { WorkspaceLeaf } from './leaf';
import { MarkdownView } from './markdown-view';
import { Pane } from './pane';
import { EmptyView, type View } from './view';

export type ViewCreator = (leaf: WorkspaceLeaf) => View;

/** A tab left over from the last run. */
export interface RestoredLeaf extends Pick<Api.ViewState, 'type' | 'state'> {
  side?: 'main' | 'right';
}

/** What lies behind `Workspace`: the panes, their leaves, and which of them is active. */
export class Layout {
  readonly el = createDiv('workspace');
  readonly main = new Pane(this.el, 'mod-root');
  readonly right = new Pane(this.el, 'mod-sidedock mod-right-split');
  readonly viewCreators = new Map<string, ViewCreator>([
    ['empty', (leaf) => new EmptyView(leaf)],
    ['markdown', (leaf) => new MarkdownView(leaf)],
  ]);
  /** The paths of files that were opened but are not notes. */
  readonly openedWithoutEditor: string[] = [];
  activeLeaf: WorkspaceLeaf | undefined;
  activeFile: TFile | null = null;

  constructor(private readonly app: App) {
    this.right.collapse();
  }

  get leaves(): WorkspaceLeaf[] {
    return [...this.main.leaves, ...this.right.leaves];
  }

  get noteViews(): MarkdownView[] {
    return this.leaves.map(({ view }): unknown => view).filter((view) => view instanceof MarkdownView);
  }

  /** The note in front of the person, even while a sidebar has the focus. */
  get frontNote(): MarkdownView | undefined {
    const view: unknown = this.main.current?.view;
    return view instanceof MarkdownView ? view : undefined;
  }

  leavesOfType(type: string): WorkspaceLeaf[] {
    return this.leaves.filter((leaf) => leaf.view.getViewType() === type);
  }

  /** Every restored tab starts in the background, and so deferred. */
  restore(saved: RestoredLeaf[]): void {
    this.activate(this.addLeaf(this.main));
    for (const { side = 'right', ...viewState } of saved) this.addLeaf(this[side]).defer(viewState);
  }

  addLeaf(pane: Pane): WorkspaceLeaf {
    const leaf = new WorkspaceLeaf(this.app, pane);
    pane.add(leaf);
    return leaf;
  }

  remove(leaf: WorkspaceLeaf): void {
    leaf.pane.remove(leaf);
    if (this.right.leaves.length === 0) this.right.collapse();
    const next = this.main.current ?? this.addLeaf(this.main);
    if (this.activeLeaf === leaf) this.activate(next);
    this.#loadVisible();
    this.#announceFile();
    this.app.workspace.trigger('layout-change');
  }

  activate(leaf: WorkspaceLeaf): void {
    if (leaf.pane.current !== leaf) leaf.pane.select(leaf);
    // On a phone the sidebar is a drawer. Guess: it closes when the main area becomes active.
    if (Platform.isPhone && leaf.pane === this.main) this.right.collapse();
    if (this.activeLeaf !== leaf) {
      this.activeLeaf = leaf;
      this.app.workspace.trigger('active-leaf-change', leaf);
    }
    this.#announceFile();
  }

  async reveal(leaf: WorkspaceLeaf): Promise<void> {
    leaf.pane.select(leaf);
    leaf.pane.expand();
    await leaf.loadIfDeferred();
  }

  async focus(leaf: WorkspaceLeaf): Promise<void> {
    await this.reveal(leaf);
    this.activate(leaf);
  }

  viewChanged(leaf: WorkspaceLeaf, makeActive: boolean): void {
    if (!this.leaves.includes(leaf)) return;
    leaf.pane.draw();
    if (makeActive) this.activate(leaf);
    this.#announceFile();
    this.app.workspace.trigger('layout-change');
  }

  /** Returns the way to unregister. Guess: the tabs outlive the plugin, and come back to life with it. */
  registerView(type: string, create: ViewCreator): () => void {
    if (this.viewCreators.has(type)) throw new Error(`The view type "${type}" is already registered.`);
    this.viewCreators.set(type, create);
    this.#loadVisible();
    return () => {
      this.viewCreators.delete(type);
      for (const leaf of this.leavesOfType(type)) leaf.defer();
    };
  }

  #loadVisible(): void {
    for (const { current, collapsed } of [this.main, this.right]) {
      if (current?.isDeferred && !collapsed) this.app.activity.start(current.loadIfDeferred());
    }
  }

  /** The active file stays what it was while a sidebar has the focus. */
  #announceFile(): void {
    const file = this.frontNote?.file ?? null;
    if (file === this.activeFile) return;
    this.activeFile = file;
    this.app.workspace.trigger('file-open', file);
  }
}
