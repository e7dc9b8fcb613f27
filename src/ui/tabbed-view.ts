import { ItemView, type ViewStateResult, type WorkspaceLeaf } from 'obsidian';
import type { ComponentChild } from 'preact';
import { isObject } from '../core/base/json';
import type { TabProps } from './parts/tab-bar';
import { mount, unmount, type UiContext } from './ui-context';

/** A view that keeps its tab through a restart. */
export abstract class TabbedView<Tab extends string> extends ItemView {
  private shownTab: Tab;

  constructor(
    leaf: WorkspaceLeaf,
    protected readonly ui: UiContext,
    private readonly tabs: readonly [Tab, ...Tab[]],
  ) {
    super(leaf);
    this.shownTab = tabs[0];
  }

  protected abstract draw(props: TabProps<Tab>): ComponentChild;

  override getState(): Record<string, unknown> {
    return { ...super.getState(), tab: this.shownTab };
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    this.showTab(this.tabs.find((tab) => isObject(state) && state.tab === tab) ?? this.shownTab);
    await super.setState(state, result);
  }

  showTab(tab: Tab): void {
    this.shownTab = tab;
    mount(this.contentEl, this.ui, this.draw({ tab, onTab: (next) => this.showTab(next) }));
  }

  protected override async onOpen(): Promise<void> {
    this.contentEl.addClass('signoff-view');
    this.showTab(this.shownTab);
  }

  protected override async onClose(): Promise<void> {
    unmount(this.contentEl);
  }
}
