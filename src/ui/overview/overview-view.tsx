import type { App, WorkspaceLeaf } from 'obsidian';
import type { FunctionComponent } from 'preact';
import type { Overview } from '../../core/app/views/overview';
import { Scroller } from '../parts/list/scroller';
import { Loading } from '../parts/loading';
import { Callout } from '../parts/messages';
import { TabBar, type TabProps } from '../parts/tab-bar';
import { PausedCallout } from '../pause-switch';
import { TabbedView } from '../tabbed-view';
import { useSnapshot, useUi, type UiContext } from '../ui-context';
import { ActivityPage } from './activity-page';
import { BoardsPage } from './boards-page';
import { RoutesPage } from './routes-page';
import { TimelinePage } from './timeline-page';

export const OVERVIEW_VIEW = 'vault-signoff-overview';

export class OverviewView extends TabbedView<OverviewTab> {
  constructor(leaf: WorkspaceLeaf, ui: UiContext) {
    super(leaf, ui, OVERVIEW_TABS);
  }

  getViewType(): string {
    return OVERVIEW_VIEW;
  }

  getDisplayText(): string {
    return this.ui.t.overview.title;
  }

  override getIcon(): string {
    return 'layout-dashboard';
  }

  protected draw(props: TabProps<OverviewTab>) {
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

const OVERVIEW_TABS = ['boards', 'timeline', 'activity', 'routes'] as const;
type OverviewTab = (typeof OVERVIEW_TABS)[number];

const CONTENTS: Record<OverviewTab, FunctionComponent<{ overview: Overview }>> = {
  boards: BoardsPage,
  timeline: TimelinePage,
  activity: ActivityPage,
  routes: RoutesPage,
};

function OverviewPage({ tab, onTab }: TabProps<OverviewTab>) {
  const { t } = useUi();
  const { overview, control, error } = useSnapshot();
  const Content = CONTENTS[tab];
  return (
    <div class="signoff signoff-dashboard signoff-overview">
      <TabBar tab={tab} onTab={onTab} labels={t.overview.tabs} />
      <Scroller key={tab} class="signoff-panel" role="tabpanel" aria-label={t.overview.tabs[tab]}>
        {error && <Callout tone="error">{error}</Callout>}
        {control?.pause && <PausedCallout pause={control.pause} />}
        {overview ? <Content overview={overview} /> : <Loading label={t.dashboard.loading} />}
      </Scroller>
    </div>
  );
}
