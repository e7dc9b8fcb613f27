import { Platform } from 'obsidian';
import type { Overview } from '../../core/app/views/overview';
import { shownState, type ScheduleJson } from '../../core/monitoring/schedules/schedule-json';
import { isFailing } from '../../core/monitoring/schedules/status/judge-run';
import { showRun } from '../dialogs/run-dialog';
import { ExpectsOffer } from '../parts/expects-offer';
import { IconButton } from '../parts/icon';
import { Group } from '../parts/list/group';
import { Empty } from '../parts/messages';
import { statusStyleOf } from '../parts/record-labels';
import { ScheduleHead } from '../parts/schedule-head';
import { useUi } from '../ui-context';

const CLASS_ORDER = ['vault', 'agent', 'feed', 'runtime'];

export function SchedulesTab({ overview: { schedules } }: { overview: Overview }) {
  const words = useUi().t.scheduleView;
  if (schedules.length === 0)
    return <Empty icon="calendar-clock" title={words.empty} hint={words.emptyHint} />;
  const classes = new Set([...CLASS_ORDER, ...schedules.map(({ stateClass }) => stateClass)]);
  const failingFirst = [...schedules].sort((a, b) => Number(isFailing(b.state)) - Number(isFailing(a.state)));
  return (
    <>
      {[...classes].map((name) => (
        <Group
          key={name}
          title={words.stateClass(name)}
          items={failingFirst.filter(({ stateClass }) => stateClass === name)}
          keyOf={({ id }) => id}
          startsOpen
        >
          {(schedule) => <ScheduleItem schedule={schedule} />}
        </Group>
      ))}
    </>
  );
}

function ScheduleItem({ schedule }: { schedule: ScheduleJson }) {
  const words = useUi().t.scheduleView;
  const { reason, lastRun, nextRun, oldSince } = schedule;
  return (
    <div class="signoff-item signoff-schedule">
      <ScheduleHead {...schedule} />
      <p class="signoff-schedule-reason">{reason}</p>
      {oldSince && <p class="signoff-item-text">{words.old(words.time(oldSince))}</p>}
      <RunStrip schedule={schedule} />
      <div class="signoff-item-meta signoff-byline">
        {lastRun && <span>{words.lastRun(words.time(lastRun))}</span>}
        {nextRun && Date.parse(nextRun) > Date.now() && <span>{words.nextRun(words.time(nextRun))}</span>}
      </div>
      <div class="signoff-actions">
        <ExpectsOffer schedule={schedule} />
      </div>
    </div>
  );
}

/**
 * Shows the latest runs, the oldest first: as many as fit one row of the narrowest sidebar, with room for a finger on a
 * phone.
 */
function RunStrip({ schedule: { name, runs } }: { schedule: ScheduleJson }) {
  const ui = useUi();
  const words = ui.t.scheduleView;
  if (runs.length === 0) return null;
  return (
    <div class="signoff-runs" role="group" aria-label={words.recentRuns}>
      {runs
        .slice(0, Platform.isMobile ? 7 : 10)
        .reverse()
        .map((run) => {
          const [icon, tone] = statusStyleOf(shownState(run));
          return (
            <span key={run.id ?? run.at} class={`is-${tone}`}>
              <IconButton
                icon={icon}
                label={`${words.states[shownState(run)]}, ${words.time(run.at)}`}
                onClick={() => showRun(ui, name, run)}
              />
            </span>
          );
        })}
    </div>
  );
}
