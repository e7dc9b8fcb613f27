import type * as Api from 'obsidian';
import { Events } from '../events';
import type { Modelled } from '../strict';
import { addIconButton, setIcon } from '../ui/icons';
import type { WorkspaceLeaf } from './leaf';

/** A row of tabs, of which one is shown: the main area, a sidebar or a pop-out. */
export class Pane extends Events implements Modelled<Api.WorkspaceSidedock> {
  readonly el: HTMLElement;
  readonly headerEl: HTMLElement;
  leaves: WorkspaceLeaf[] = [];
  current: WorkspaceLeaf | undefined;
  readonly #tabsEl: HTMLElement;

  constructor(parent: HTMLElement, cls: string) {
    super();
    this.el = parent.createDiv(`workspace-split ${cls}`);
    this.headerEl = this.el.createDiv('workspace-tab-header-container');
    this.#tabsEl = this.headerEl.createDiv('workspace-tab-header-container-inner');
  }

  get win(): Window {
    return this.el.win;
  }

  get doc(): Document {
    return this.el.doc;
  }

  get collapsed(): boolean {
    return this.el.hasClass('is-sidedock-collapsed');
  }

  collapse(): void {
    this.el.addClass('is-sidedock-collapsed');
  }

  expand(): void {
    this.el.removeClass('is-sidedock-collapsed');
  }

  add(leaf: WorkspaceLeaf): void {
    this.leaves.push(leaf);
    this.el.append(leaf.containerEl);
    this.select(this.current ?? leaf);
  }

  remove(leaf: WorkspaceLeaf): void {
    this.leaves = this.leaves.filter((each) => each !== leaf);
    leaf.containerEl.remove();
    this.select(this.current === leaf ? this.leaves.at(-1) : this.current);
  }

  select(leaf: WorkspaceLeaf | undefined): void {
    this.current = leaf;
    this.draw();
  }

  draw(): void {
    this.#tabsEl.empty();
    for (const leaf of this.leaves) {
      const title = leaf.view.getDisplayText();
      leaf.containerEl.toggle(leaf === this.current);
      leaf.containerEl.querySelector('.view-header-title')?.setText(title);

      const tab = this.#tabsEl.createDiv({ cls: 'workspace-tab-header', attr: { 'aria-label': title } });
      tab.toggleClass('is-active', leaf === this.current);
      tab.addEventListener('click', () => leaf.app.activity.start(leaf.app.layout.focus(leaf)));
      setIcon(tab.createDiv('workspace-tab-header-inner-icon'), leaf.view.getIcon());
      tab.createDiv({ cls: 'workspace-tab-header-inner-title', text: title });
      addIconButton(tab, 'workspace-tab-header-inner-close-button', 'x', 'Close tab', (event) => {
        event.stopPropagation();
        leaf.detach();
      });
    }
  }
}
