import { ItemView, type App, type ViewStateResult, type WorkspaceLeaf } from 'obsidian';
import { isObject } from '../../core/text/json';
import type { Desk } from '../desk';
import { mount, unmount } from '../mount';
import { Dashboard, TABS, type Tab } from './dashboard';

export const DASHBOARD_VIEW = 'vault-signoff-dashboard';
export const DASHBOARD_ICON = 'stamp';

export class DashboardView extends ItemView {
  private shownTab: Tab = 'inbox';

  constructor(
    leaf: WorkspaceLeaf,
    private readonly desk: Desk,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return DASHBOARD_VIEW;
  }

  getDisplayText(): string {
    return this.desk.t.plugin.name;
  }

  override getIcon(): string {
    return DASHBOARD_ICON;
  }

  override getState(): Record<string, unknown> {
    return { ...super.getState(), tab: this.shownTab };
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    this.showTab(TABS.find((tab) => isObject(state) && state.tab === tab) ?? this.shownTab);
    await super.setState(state, result);
  }

  showTab(tab: Tab): void {
    this.shownTab = tab;
    mount(this.contentEl, this.desk, <Dashboard tab={tab} onTab={(next) => this.showTab(next)} />);
  }

  protected override async onOpen(): Promise<void> {
    this.contentEl.addClass('signoff-view');
    this.showTab(this.shownTab);
  }

  protected override async onClose(): Promise<void> {
    unmount(this.contentEl);
  }
}

export async function openDashboard({ workspace }: App, tab?: Tab): Promise<void> {
  const leaf = await workspace.ensureSideLeaf(DASHBOARD_VIEW, 'right', { active: true });
  // Until it is revealed, a restored leaf holds a placeholder and not the view.
  await workspace.revealLeaf(leaf);
  if (tab && leaf.view instanceof DashboardView) leaf.view.showTab(tab);
}
