import type { FunctionComponent } from 'preact';
import type { Overview } from '../../core/dashboard/overview';
import { useDesk, useSnapshot } from '../desk';
import { newJob } from '../dialogs/new-job-dialog';
import { reviewNext } from '../dialogs/review-dialog';
import { PausedCallout, setPaused } from '../pause-switch';
import { IconButton } from '../parts/icon';
import { Callout } from '../parts/messages';
import { Reading } from '../parts/reading';
import { Scroller } from '../parts/scroller';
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

interface TabProps {
  readonly tab: Tab;
  readonly onTab: (tab: Tab) => void;
}

export function Dashboard({ tab, onTab }: TabProps) {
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
      </header>
      <TabBar tab={tab} onTab={onTab} needsYou={needsYou} />
      <Scroller key={tab} class="signoff-panel" role="tabpanel" aria-label={t.dashboard.tabs[tab]}>
        {error && <Callout tone="error">{error}</Callout>}
        {control?.pause && <PausedCallout pause={control.pause} />}
        {overview ? <Panel overview={overview} /> : progress && <Reading label={t.dashboard.loading} />}
      </Scroller>
    </div>
  );
}

function TabBar({ tab, onTab, needsYou }: TabProps & { needsYou: number }) {
  const { t } = useDesk();
  const onKeyDown = (event: KeyboardEvent) => {
    const at = TABS.indexOf(tab);
    const moves: Record<string, number> = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 };
    const index = ((moves[event.key] ?? NaN) + TABS.length) % TABS.length;
    const next = TABS[index];
    if (!next) return;
    event.preventDefault();
    onTab(next);
    (event.currentTarget as HTMLElement).querySelectorAll('button')[index]?.focus();
  };
  return (
    <div class="signoff-tabs" role="tablist" onKeyDown={onKeyDown}>
      {TABS.map((each) => (
        <button
          key={each}
          type="button"
          role="tab"
          class="signoff-plain signoff-tab"
          aria-selected={each === tab}
          tabIndex={each === tab ? 0 : -1}
          onClick={() => onTab(each)}
        >
          {t.dashboard.tabs[each]}
          {each === 'inbox' && needsYou > 0 && (
            <span class="signoff-count is-waiting">{t.dashboard.number(needsYou)}</span>
          )}
        </button>
      ))}
    </div>
  );
}
