import type * as Api from 'obsidian';
import { reportUncaught } from '../activity';
import type { App } from '../app';
import { Events } from '../events';
import { getLinkpath, normalizePath, parentOf } from '../paths';
import { asReal, type Modelled } from '../strict';
import type { TFile } from '../vault/files';
import type { Layout } from './layout';
import { WorkspaceLeaf } from './leaf';

type SideLeafOptions = Parameters<Api.Workspace['ensureSideLeaf']>[2];

function modelOf(leaf: unknown): WorkspaceLeaf {
  if (leaf instanceof WorkspaceLeaf) return leaf;
  throw new TypeError('Expected a leaf of this workspace.');
}

export class Workspace extends Events implements Modelled<Api.Workspace> {
  layoutReady = false;
  readonly #app: App;
  readonly #layout: Layout;
  readonly #waitingForLayout: (() => unknown)[] = [];

  constructor(app: App, layout: Layout) {
    super();
    this.#app = app;
    this.#layout = layout;
  }

  get containerEl(): HTMLElement {
    return this.#layout.el;
  }

  get rootSplit(): Api.WorkspaceRoot {
    return asReal(this.#layout.main);
  }

  get leftSplit(): Api.WorkspaceSidedock {
    return asReal(this.#layout.left);
  }

  get rightSplit(): Api.WorkspaceSidedock {
    return asReal(this.#layout.right);
  }

  /** Guess: like the active file, it stays what it was while a sidebar has the focus. */
  get activeEditor(): Api.MarkdownFileInfo | null {
    return this.#layout.frontNote ?? null;
  }

  updateOptions(): void {
    for (const view of this.#layout.noteViews) view.sourceEditor.updateOptions();
  }

  /** Runs at once for a plugin that is turned on later. It says nothing about the index. */
  onLayoutReady(callback: () => unknown): void {
    if (this.layoutReady) callback();
    else this.#waitingForLayout.push(callback);
  }

  /** Not in the API. */
  announceLayoutReady(): void {
    this.layoutReady = true;
    for (const callback of this.#waitingForLayout.splice(0)) {
      try {
        callback();
      } catch (error) {
        reportUncaught(error);
      }
    }
  }

  /** Includes deferred leaves, whose view is not of the class that was registered. */
  getLeavesOfType(type: string): Api.WorkspaceLeaf[] {
    return this.#layout.leavesOfType(type).map((leaf) => asReal(leaf));
  }

  iterateAllLeaves(visit: (leaf: Api.WorkspaceLeaf) => unknown): void {
    for (const leaf of this.#layout.leaves) visit(asReal(leaf));
  }

  /** A split is opened as a tab. */
  getLeaf(newLeaf: Api.PaneType | boolean = false): Api.WorkspaceLeaf {
    if (newLeaf === 'window') return this.openPopoutLeaf();
    const { front } = this.#layout;
    return asReal(!newLeaf && front.current?.view.navigation ? front.current : this.#layout.addLeaf(front));
  }

  openPopoutLeaf(): Api.WorkspaceLeaf {
    const leaf = this.#layout.addLeaf(this.#layout.openPopout().pane);
    this.#layout.activate(leaf);
    return asReal(leaf);
  }

  moveLeafToPopout(leaf: Api.WorkspaceLeaf): Api.WorkspaceWindow {
    const popout = this.#layout.openPopout();
    this.#layout.move(modelOf(leaf), popout.pane);
    return asReal(popout);
  }

  /** Guess: the null that the typings allow is what a caller gets before the layout is ready. */
  getRightLeaf(_split: boolean): Api.WorkspaceLeaf | null {
    return this.layoutReady ? asReal<Api.WorkspaceLeaf>(this.#layout.addLeaf(this.#layout.right)) : null;
  }

  /** Guesses: it reveals by default, and takes a leaf of the type wherever that is, even in the main area. */
  async ensureSideLeaf(
    type: string,
    side: Api.Side,
    options: SideLeafOptions = {},
  ): Promise<Api.WorkspaceLeaf> {
    const pane = side === 'left' || side === 'primary' ? this.#layout.left : this.#layout.right;
    const { active = false, reveal = true } = options;
    const state = options.state as Api.ViewState['state'];
    const existing = this.#layout.leavesOfType(type)[0];
    const leaf = existing ?? this.#layout.addLeaf(pane);
    if (!existing || state) await leaf.setViewState({ type, state });
    if (reveal || active) await this.#layout.reveal(leaf);
    if (active) this.#layout.activate(leaf);
    return asReal<Api.WorkspaceLeaf>(leaf);
  }

  revealLeaf(leaf: Api.WorkspaceLeaf): Promise<void> {
    return this.#layout.reveal(modelOf(leaf));
  }

  setActiveLeaf(leaf: Api.WorkspaceLeaf): void {
    this.#layout.activate(modelOf(leaf));
  }

  getActiveFile(): TFile | null {
    return this.#layout.activeFile;
  }

  /** Guess: null for a note's view once the person has clicked in a sidebar. */
  getActiveViewOfType<T extends Api.View>(type: Api.Constructor<T>): T | null {
    const view = this.#layout.activeLeaf?.view;
    return view instanceof type ? view : null;
  }

  /** A link that leads nowhere creates its note. The view is not scrolled to a heading or block. */
  async openLinkText(
    linktext: string,
    sourcePath: string,
    newLeaf?: Api.PaneType | boolean,
    openState?: Api.OpenViewState,
  ): Promise<void> {
    const linkpath = getLinkpath(linktext);
    const file =
      this.#app.metadataCache.getFirstLinkpathDest(linkpath, sourcePath) ?? (await this.#create(linkpath));
    await this.getLeaf(newLeaf).openFile(file, openState);
  }

  async #create(linkpath: string): Promise<TFile> {
    const { vault } = this.#app;
    const path = `${normalizePath(linkpath).replace(/\.md$/, '')}.md`;
    if (!(await vault.adapter.exists(parentOf(path)))) await vault.createFolder(parentOf(path));
    return vault.create(path, '');
  }
}
