import type { App, WorkspaceLeaf } from 'obsidian';
import type { FunctionComponent } from 'preact';
import type { Overview } from '../../core/app/views/overview';
import { newJob } from '../dialogs/new-job-dialog';
import { reviewNext } from '../dialogs/review/review-dialog';
import { openOverview } from '../overview/overview-view';
import { IconButton } from '../parts/icon';
import { Scroller } from '../parts/list/scroller';
import { Loading } from '../parts/loading';
import { Callout } from '../parts/messages';
import { TabBar, type TabProps } from '../parts/tab-bar';
import { PausedCallout, setPaused } from '../pause-switch';
import { TabbedView } from '../tabbed-view';
import { useSnapshot, useUi, type UiContext } from '../ui-context';
import { ChangesTab } from './changes-tab';
import { HealthTab } from './health/health-tab';
import { InboxTab } from './inbox-tab';
import { JobsTab } from './jobs-tab';
import { LogTab } from './log/log-tab';
import { SchedulesTab } from './schedules-tab';

export const DASHBOARD_VIEW = 'vault-signoff-dashboard';
export const DASHBOARD_ICON = 'stamp';

export class DashboardView extends TabbedView<DashboardTab> {
  constructor(leaf: WorkspaceLeaf, ui: UiContext) {
    super(leaf, ui, DASHBOARD_TABS);
  }

  getViewType(): string {
    return DASHBOARD_VIEW;
  }

  getDisplayText(): string {
    return this.ui.t.plugin.name;
  }

  override getIcon(): string {
    return DASHBOARD_ICON;
  }

  protected draw(props: TabProps<DashboardTab>) {
    return <Dashboard {...props} />;
  }
}

export async function openDashboard({ workspace }: App, tab?: DashboardTab): Promise<void> {
  const leaf = await workspace.ensureSideLeaf(DASHBOARD_VIEW, 'right', { active: true });
  // Until it is revealed, a restored leaf holds a placeholder and not the view.
  await workspace.revealLeaf(leaf);
  if (tab && leaf.view instanceof DashboardView) leaf.view.showTab(tab);
}

const DASHBOARD_TABS = ['inbox', 'changes', 'jobs', 'schedules', 'health', 'log'] as const;
type DashboardTab = (typeof DASHBOARD_TABS)[number];

const PANELS: Record<DashboardTab, FunctionComponent<{ overview: Overview }>> = {
  inbox: InboxTab,
  changes: ChangesTab,
  jobs: JobsTab,
  schedules: SchedulesTab,
  health: HealthTab,
  log: LogTab,
};

function Dashboard({ tab, onTab }: TabProps<DashboardTab>) {
  const ui = useUi();
  const { t } = ui;
  const { overview, control, error, progress, recording } = useSnapshot();
  const needsYou = overview?.needsYou ?? 0;
  const failing = overview?.alarms.reduce((sum, { schedules }) => sum + schedules.length, 0) ?? 0;
  const Panel = PANELS[tab];
  // Most vaults never have a job or a schedule.
  const isUsed: Partial<Record<DashboardTab, boolean>> = {
    jobs: Boolean(overview?.left.length || overview?.rows.some(({ kind }) => kind !== 'proposal')),
    schedules: Boolean(overview?.schedules.length),
  };
  const tabs = DASHBOARD_TABS.filter((each) => each === tab || (isUsed[each] ?? true));
  // Until the vault has been compared with the history, it is not known that nothing needs the person.
  const isKnown = overview && (needsYou > 0 || recording?.state === 'current');
  return (
    <div class="signoff signoff-dashboard">
      <header class="signoff-header">
        <span class={`signoff-summary${needsYou > 0 ? ' is-waiting' : ''}`} role="status">
          {isKnown
            ? t.dashboard.needsYou(needsYou)
            : recording?.state === 'failed'
              ? t.reviewTab.notRecorded
              : t.dashboard.loading}
          {failing > 0 && <span class="signoff-byline">{t.scheduleView.failing(failing)}</span>}
        </span>
        {overview && overview.inbox.length + overview.openSets.length > 0 && (
          <IconButton
            icon="list-checks"
            label={t.plugin.commands.reviewNext}
            onClick={() => reviewNext(ui)}
          />
        )}
        {control && (
          <IconButton
            icon={control.pause ? 'play' : 'pause'}
            label={control.pause ? t.plugin.commands.resume : t.plugin.commands.pause}
            decides={control.pause !== undefined}
            onClick={() => setPaused(ui, !control.pause)}
          />
        )}
        {tabs.includes('jobs') && (
          <IconButton icon="plus" label={t.plugin.commands.newJob} onClick={() => newJob(ui)} />
        )}
        <IconButton
          icon="maximize-2"
          label={t.overview.command}
          onClick={() => ui.attempt(() => openOverview(ui.app))}
        />
      </header>
      <TabBar tab={tab} onTab={onTab} tabs={tabs} labels={t.dashboard.tabs} waiting={{ inbox: needsYou }} />
      <Scroller key={tab} class="signoff-panel" role="tabpanel" aria-label={t.dashboard.tabs[tab]}>
        {error && <Callout tone="error">{error}</Callout>}
        {control?.pause && <PausedCallout pause={control.pause} />}
        {overview ? <Panel overview={overview} /> : progress && <Loading label={t.dashboard.loading} />}
      </Scroller>
    </div>
  );
}
