import type { App, WorkspaceLeaf } from 'obsidian';
import type { Desk } from '../desk';
import type { TabProps } from '../parts/tab-bar';
import { TabbedView } from '../tabbed-view';
import { Dashboard, TABS, type Tab } from './dashboard';

export const DASHBOARD_VIEW = 'vault-signoff-dashboard';
export const DASHBOARD_ICON = 'stamp';

export class DashboardView extends TabbedView<Tab> {
  constructor(leaf: WorkspaceLeaf, desk: Desk) {
    super(leaf, desk, TABS);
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

  protected draw(props: TabProps<Tab>) {
    return <Dashboard {...props} />;
  }
}

export async function openDashboard({ workspace }: App, tab?: Tab): Promise<void> {
  const leaf = await workspace.ensureSideLeaf(DASHBOARD_VIEW, 'right', { active: true });
  // Until it is revealed, a restored leaf holds a placeholder and not the view.
  await workspace.revealLeaf(leaf);
  if (tab && leaf.view instanceof DashboardView) leaf.view.showTab(tab);
}
