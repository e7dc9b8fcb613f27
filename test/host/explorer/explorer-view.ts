import type { App } from '../app';
import { onEntered } from '../ui/fields';
import { addIconButton } from '../ui/icons';
import { Keymap } from '../ui/keymap';
import { TFile, TFolder, type TAbstractFile } from '../vault/files';
import type { WorkspaceLeaf } from '../workspace/leaf';
import { View } from '../workspace/view';
import { askToDelete, moveInto, newFolder, newNote, retitle, titleOf } from './file-actions';
import { fileMenu } from './file-menu';

interface Row {
  el: HTMLElement;
  selfEl: HTMLElement;
  titleEl: HTMLElement;
  childrenEl: HTMLElement;
}

const foldersFirst = (a: TAbstractFile, b: TAbstractFile) =>
  Number(b instanceof TFolder) - Number(a instanceof TFolder) || a.name.localeCompare(b.name);

/** The file tree. It lists every file, as with "Show all file types". Class names are convention, not API. */
export class ExplorerView extends View {
  override icon = 'folder-closed';
  readonly #app: App;
  readonly #buttonsEl = this.containerEl.createDiv('nav-header').createDiv('nav-buttons-container');
  readonly #treeEl = this.containerEl.createDiv('nav-files-container');
  readonly #rows = new WeakMap<TAbstractFile, Row>();
  readonly #expanded = new WeakSet<TAbstractFile>();
  #dragged: TAbstractFile | undefined;
  #isDrawDue = false;

  constructor(leaf: WorkspaceLeaf) {
    super(leaf);
    this.#app = leaf.app;
  }

  getViewType(): string {
    return 'file-explorer';
  }

  getDisplayText(): string {
    return 'Files';
  }

  override onload(): void {
    const { vault } = this.#app;
    const root = vault.getRoot();
    addIconButton(this.#buttonsEl, 'nav-action-button', 'square-pen', 'New note', () =>
      newNote(this.#app, root),
    );
    addIconButton(this.#buttonsEl, 'nav-action-button', 'folder-plus', 'New folder', () =>
      newFolder(this.#app, root),
    );
    this.#actAsTarget(this.#treeEl, root);
    for (const name of ['create', 'delete', 'rename'])
      this.registerEvent(vault.on(name, () => this.#drawSoon()));
    this.#draw();
  }

  /** Opens the folders above a file, and gives its row. */
  reveal(file: TAbstractFile): HTMLElement {
    for (let folder = file.parent; folder; folder = folder.parent) this.#expanded.add(folder);
    this.#draw();
    return file.parent ? this.#rowOf(file).selfEl : this.#treeEl;
  }

  #drawSoon(): void {
    if (!this.#isDrawDue) queueMicrotask(() => this.#draw());
    this.#isDrawDue = true;
  }

  #draw(folder = this.#app.vault.getRoot(), el: HTMLElement = this.#treeEl): void {
    this.#isDrawDue = false;
    const children =
      folder.isRoot() || this.#expanded.has(folder) ? [...folder.children].sort(foldersFirst) : [];
    el.setChildrenInPlace(children.map((file) => this.#rowOf(file).el));
    for (const file of children) {
      const { selfEl, titleEl, childrenEl } = this.#rowOf(file);
      selfEl.dataset.path = file.path;
      if (!selfEl.hasClass('is-being-renamed')) titleEl.setText(titleOf(file));
      if (file instanceof TFolder) this.#draw(file, childrenEl);
      else if (file instanceof TFile && file.extension !== 'md') selfEl.dataset.extension = file.extension;
    }
  }

  #rowOf(file: TAbstractFile): Row {
    const row = this.#rows.get(file) ?? this.#createRow(file);
    this.#rows.set(file, row);
    return row;
  }

  #createRow(file: TAbstractFile): Row {
    const kind = file instanceof TFolder ? 'nav-folder' : 'nav-file';
    const el = createDiv(`tree-item ${kind}`);
    const selfEl = el.createDiv({
      cls: `tree-item-self ${kind}-title`,
      attr: { draggable: true, tabindex: -1 },
    });
    const titleEl = selfEl.createDiv(`tree-item-inner ${kind}-title-content`);
    selfEl.addEventListener(
      'click',
      (event) => selfEl.hasClass('is-being-renamed') || this.#open(file, event),
    );
    selfEl.addEventListener('dragstart', () => (this.#dragged = file));
    selfEl.addEventListener('dragend', () => (this.#dragged = undefined));
    selfEl.addEventListener('keydown', ({ key, target }) => {
      if (target === selfEl && key === 'F2') this.#startRenaming(file);
      if (target === selfEl && key === 'Delete') askToDelete(this.#app, file);
    });
    this.#actAsTarget(selfEl, file);
    onEntered(titleEl, (title) => retitle(this.#app, file, title));
    titleEl.addEventListener('blur', () => {
      selfEl.removeClass('is-being-renamed');
      titleEl.removeAttribute('contenteditable');
      this.#drawSoon();
    });
    return { el, selfEl, titleEl, childrenEl: el.createDiv('tree-item-children') };
  }

  /** What is dropped on a file goes into that file's folder. */
  #actAsTarget(el: HTMLElement, file: TAbstractFile): void {
    el.addEventListener('contextmenu', (event) => {
      if (event.defaultPrevented) return;
      event.preventDefault();
      fileMenu(this.#app, file, () => this.#startRenaming(file)).showAtMouseEvent(event);
    });
    el.addEventListener('dragover', (event) => event.preventDefault());
    el.addEventListener('drop', () => {
      const folder = file instanceof TFolder ? file : file.parent;
      if (this.#dragged && folder) moveInto(this.#app, this.#dragged, folder);
      this.#dragged = undefined;
    });
  }

  #open(file: TAbstractFile, event: MouseEvent): void {
    const { activity, workspace } = this.#app;
    if (file instanceof TFile)
      return activity.start(workspace.getLeaf(Keymap.isModEvent(event)).openFile(file));
    if (!this.#expanded.delete(file)) this.#expanded.add(file);
    this.#draw();
  }

  #startRenaming(file: TAbstractFile): void {
    const { selfEl, titleEl } = this.#rowOf(file);
    selfEl.addClass('is-being-renamed');
    titleEl.setAttr('contenteditable', true);
    titleEl.focus();
    titleEl.win.getSelection()?.selectAllChildren(titleEl);
  }
}
