import type { FunctionComponent } from 'preact';
import type { Overview } from '../../core/app/views/overview';
import { useDesk, useSnapshot } from '../desk';
import { newJob } from '../dialogs/new-job-dialog';
import { reviewNext } from '../dialogs/review-dialog';
import { openOverview } from '../overview/overview-view';
import { IconButton } from '../parts/icon';
import { Callout } from '../parts/messages';
import { Reading } from '../parts/reading';
import { Scroller } from '../parts/scroller';
import { TabBar, type TabProps } from '../parts/tab-bar';
import { PausedCallout, setPaused } from '../pause-switch';
import { HealthTab } from './health-tab';
import { InboxTab } from './inbox-tab';
import { JobsTab } from './jobs-tab';
import { LogTab } from './log-tab';
import { SchedulesTab } from './schedules-tab';

export const TABS = ['inbox', 'jobs', 'schedules', 'health', 'log'] as const;
export type Tab = (typeof TABS)[number];

const PANELS: Record<Tab, FunctionComponent<{ overview: Overview }>> = {
  inbox: InboxTab,
  jobs: JobsTab,
  schedules: SchedulesTab,
  health: HealthTab,
  log: LogTab,
};

export function Dashboard({ tab, onTab }: TabProps<Tab>) {
  const desk = useDesk();
  const { t } = desk;
  const { overview, control, error, progress } = useSnapshot();
  const needsYou = overview?.needsYou ?? 0;
  const failing = overview?.alarms.reduce((sum, { schedules }) => sum + schedules.length, 0) ?? 0;
  const Panel = PANELS[tab];
  return (
    <div class="signoff signoff-dashboard">
      <header class="signoff-header">
        <span class={`signoff-summary${needsYou > 0 ? ' is-waiting' : ''}`} role="status">
          {overview ? t.dashboard.needsYou(needsYou) : t.dashboard.loading}
          {failing > 0 && <span class="signoff-byline">{t.scheduleView.failing(failing)}</span>}
        </span>
        {overview && overview.inbox.length > 0 && (
          <IconButton
            icon="list-checks"
            label={t.plugin.commands.reviewNext}
            onClick={() => reviewNext(desk)}
          />
        )}
        {control && (
          <IconButton
            icon={control.pause ? 'play' : 'pause'}
            label={control.pause ? t.plugin.commands.resume : t.plugin.commands.pause}
            onClick={() => setPaused(desk, !control.pause)}
          />
        )}
        <IconButton icon="plus" label={t.plugin.commands.newJob} onClick={() => newJob(desk)} />
        <IconButton
          icon="maximize-2"
          label={t.overview.command}
          onClick={() => desk.attempt(() => openOverview(desk.app))}
        />
      </header>
      <TabBar tab={tab} onTab={onTab} labels={t.dashboard.tabs} waiting={{ inbox: needsYou }} />
      <Scroller key={tab} class="signoff-panel" role="tabpanel" aria-label={t.dashboard.tabs[tab]}>
        {error && <Callout tone="error">{error}</Callout>}
        {control?.pause && <PausedCallout pause={control.pause} />}
        {overview ? <Panel overview={overview} /> : progress && <Reading label={t.dashboard.loading} />}
      </Scroller>
    </div>
  );
}
