import type { App, WorkspaceLeaf } from 'obsidian';
import type { Desk } from '../desk';
import type { TabProps } from '../parts/tab-bar';
import { TabbedView } from '../tabbed-view';
import { OverviewPage, PAGES, type Page } from './overview-page';

export const OVERVIEW_VIEW = 'vault-signoff-overview';

export class OverviewView extends TabbedView<Page> {
  constructor(leaf: WorkspaceLeaf, desk: Desk) {
    super(leaf, desk, PAGES);
  }

  getViewType(): string {
    return OVERVIEW_VIEW;
  }

  getDisplayText(): string {
    return this.desk.t.overview.title;
  }

  override getIcon(): string {
    return 'layout-dashboard';
  }

  protected draw(props: TabProps<Page>) {
    return <OverviewPage {...props} />;
  }
}

export async function openOverview({ workspace }: App): Promise<void> {
  const [open] = workspace.getLeavesOfType(OVERVIEW_VIEW);
  const leaf = open ?? workspace.getLeaf('tab');
  if (!open) await leaf.setViewState({ type: OVERVIEW_VIEW, active: true });
  await workspace.revealLeaf(leaf);
  workspace.setActiveLeaf(leaf, { focus: true });
}
