import type { FunctionComponent } from 'preact';
import type { Overview } from '../../core/app/views/overview';
import { useDesk, useSnapshot } from '../desk';
import { Callout } from '../parts/messages';
import { Reading } from '../parts/reading';
import { Scroller } from '../parts/scroller';
import { TabBar, type TabProps } from '../parts/tab-bar';
import { PausedCallout } from '../pause-switch';
import { ActivityPage } from './activity-page';
import { BoardsPage } from './boards-page';
import { RoutesPage } from './routes-page';
import { TimelinePage } from './timeline-page';

export const PAGES = ['boards', 'timeline', 'activity', 'routes'] as const;
export type Page = (typeof PAGES)[number];

const CONTENTS: Record<Page, FunctionComponent<{ overview: Overview }>> = {
  boards: BoardsPage,
  timeline: TimelinePage,
  activity: ActivityPage,
  routes: RoutesPage,
};

export function OverviewPage({ tab, onTab }: TabProps<Page>) {
  const { t } = useDesk();
  const { overview, control, error } = useSnapshot();
  const Content = CONTENTS[tab];
  return (
    <div class="signoff signoff-dashboard signoff-overview">
      <TabBar tab={tab} onTab={onTab} labels={t.overview.tabs} />
      <Scroller key={tab} class="signoff-panel" role="tabpanel" aria-label={t.overview.tabs[tab]}>
        {error && <Callout tone="error">{error}</Callout>}
        {control?.pause && <PausedCallout pause={control.pause} />}
        {overview ? <Content overview={overview} /> : <Reading label={t.dashboard.loading} />}
      </Scroller>
    </div>
  );
}
