import type * as Api from 'obsidian';
import type { App } from '../app';
import { Platform } from '../device';
import { ExplorerView } from '../explorer/explorer-view';
import { announceMigration, setActiveWindow } from '../ui/dom';
import type { TFile } from '../vault/files';
import { WorkspaceLeaf } from './leaf';
import { MarkdownView } from './markdown-view';
import { Pane } from './pane';
import { WorkspaceWindow } from './popout';
import { EmptyView, type View } from './view';

export type ViewCreator = (leaf: WorkspaceLeaf) => View;

/** A tab left over from the last run. */
export interface RestoredLeaf extends Pick<Api.ViewState, 'type' | 'state'> {
  side?: 'main' | 'right';
}

/** What lies behind `Workspace`: the panes, their leaves, and which of them is active. */
export class Layout {
  readonly el = createDiv('workspace');
  readonly left = new Pane(this.el, 'mod-sidedock mod-left-split');
  readonly main = new Pane(this.el, 'mod-root');
  readonly right = new Pane(this.el, 'mod-sidedock mod-right-split');
  readonly viewCreators = new Map<string, ViewCreator>([
    ['empty', (leaf) => new EmptyView(leaf)],
    ['file-explorer', (leaf) => new ExplorerView(leaf)],
    ['markdown', (leaf) => new MarkdownView(leaf)],
  ]);
  /** The paths of files that were opened but are not notes. */
  readonly openedWithoutEditor: string[] = [];
  /** The main area or the pop-out that was last active: where a note opens. */
  front = this.main;
  #popouts: WorkspaceWindow[] = [];
  activeLeaf: WorkspaceLeaf | undefined;
  activeFile: TFile | null = null;

  constructor(private readonly app: App) {
    this.left.collapse();
    this.right.collapse();
  }

  get #panes(): Pane[] {
    return [this.main, this.left, this.right, ...this.#popouts.map(({ pane }) => pane)];
  }

  get leaves(): WorkspaceLeaf[] {
    return this.#panes.flatMap(({ leaves }) => leaves);
  }

  get noteViews(): MarkdownView[] {
    return this.leaves.map(({ view }): unknown => view).filter((view) => view instanceof MarkdownView);
  }

  /** The note in front of the person, even while a sidebar has the focus. */
  get frontNote(): MarkdownView | undefined {
    const view: unknown = this.front.current?.view;
    return view instanceof MarkdownView ? view : undefined;
  }

  leavesOfType(type: string): WorkspaceLeaf[] {
    return this.leaves.filter((leaf) => leaf.view.getViewType() === type);
  }

  /** Every restored tab starts in the background, and so deferred. */
  restore(saved: RestoredLeaf[]): void {
    this.activate(this.addLeaf(this.main));
    this.addLeaf(this.left).defer({ type: 'file-explorer' });
    for (const { side = 'right', ...viewState } of saved) this.addLeaf(this[side]).defer(viewState);
  }

  addLeaf(pane: Pane): WorkspaceLeaf {
    const leaf = new WorkspaceLeaf(this.app, pane);
    pane.add(leaf);
    return leaf;
  }

  async showFiles(): Promise<WorkspaceLeaf> {
    const leaf = this.leavesOfType('file-explorer')[0] ?? this.addLeaf(this.left);
    await leaf.setViewState({ type: 'file-explorer' });
    await this.reveal(leaf);
    return leaf;
  }

  popoutOf(pane: Pane): WorkspaceWindow | undefined {
    return this.#popouts.find((popout) => popout.pane === pane);
  }

  /** Guess: `window-open` comes while the window is still empty. */
  openPopout(): WorkspaceWindow {
    if (Platform.isMobile) throw new Error('A phone has no pop-out windows.');
    const popout = new WorkspaceWindow();
    this.#popouts.push(popout);
    this.app.workspace.trigger('window-open', popout, popout.win);
    return popout;
  }

  /** Guess: the view is moved as it is, with what was typed in it, and becomes the active one. */
  move(leaf: WorkspaceLeaf, to: Pane): void {
    const from = leaf.pane;
    from.remove(leaf);
    leaf.pane = to;
    to.add(leaf);
    announceMigration(leaf.containerEl);
    this.activate(leaf);
    this.#tidy(from);
  }

  remove(leaf: WorkspaceLeaf): void {
    leaf.pane.remove(leaf);
    this.#tidy(leaf.pane);
  }

  /** A sidebar or a pop-out closes with its last tab, and the main area gets an empty one. */
  #tidy(pane: Pane): void {
    const emptied = pane.leaves.length === 0 && this.popoutOf(pane);
    if (emptied) {
      this.#popouts = this.#popouts.filter((popout) => popout !== emptied);
      if (this.front === pane) this.front = this.main;
      this.app.workspace.trigger('window-close', emptied, emptied.win);
      emptied.remove();
    }
    for (const side of [this.left, this.right]) if (side.leaves.length === 0) side.collapse();
    const inMain = this.main.current ?? this.addLeaf(this.main);
    if (!this.leaves.some((leaf) => leaf === this.activeLeaf)) this.activate(this.front.current ?? inMain);
    this.#loadVisible();
    this.#announceFile();
    this.app.workspace.trigger('layout-change');
  }

  activate(leaf: WorkspaceLeaf): void {
    if (leaf.pane.current !== leaf) leaf.pane.select(leaf);
    // On a phone the sidebar is a drawer. Guess: it closes when the main area becomes active.
    if (Platform.isPhone && leaf.pane === this.main)
      for (const side of [this.left, this.right]) side.collapse();
    if (leaf.pane !== this.left && leaf.pane !== this.right) this.front = leaf.pane;
    setActiveWindow(leaf.pane.win);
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
    for (const { current, collapsed } of this.#panes) {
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
