import { useState } from 'preact/hooks';
import type { Overview } from '../../core/app/views/overview';
import { PERIODS, showTimeline, type Period, type Timeline } from '../../core/app/views/timeline';
import { localDayAndTime } from '../../core/base/time';
import { shownState } from '../../core/monitoring/schedules/schedule-json';
import { showRun } from '../dialogs/run-dialog';
import { Icon, IconButton } from '../parts/icon';
import { Callout, Empty } from '../parts/messages';
import { statusStyleOf } from '../parts/record-labels';
import { ScheduleHead } from '../parts/schedule-head';
import { useUi } from '../ui-context';
import { useAsync } from '../use-async';
import { useMinute } from '../use-minute';

export function TimelinePage({ overview }: { overview: Overview }) {
  const ui = useUi();
  const {
    scheduleView,
    overview: { timeline: words },
  } = ui.t;
  const [period, setPeriod] = useState<Period>('day');
  const start = startOfSlot(useMinute(), period);
  const { result, error } = useAsync(
    async () => ({ period, ...(await ui.perform(showTimeline, { period, start })) }),
    [overview, period, start],
  );
  if (overview.schedules.length === 0)
    return <Empty icon="calendar-clock" title={scheduleView.empty} hint={scheduleView.emptyHint} />;
  return (
    <section class="signoff-section">
      <div class="signoff-actions" role="group" aria-label={words.range}>
        {(['day', 'week'] as const).map((each) => (
          <button
            key={each}
            type="button"
            class={each === period ? 'mod-cta' : ''}
            aria-pressed={each === period}
            onClick={() => setPeriod(each)}
          >
            {words.ranges[each]}
          </button>
        ))}
      </div>
      {error && <Callout tone="error">{error}</Callout>}
      {result && (
        <div class="signoff-timeline" style={{ '--signoff-slots': result.starts.length }}>
          <Axis {...result} />
          {result.rows.map((row) => (
            <Track key={row.schedule.id} row={row} present={result.present} />
          ))}
        </div>
      )}
    </section>
  );
}

function startOfSlot(now: number, period: Period): number {
  const date = new Date(now);
  return date.setHours(date.getHours() - (date.getHours() % PERIODS[period].slotHours), 0, 0, 0);
}

/** The axis is hidden from screen readers, since each run says its own time. */
function Axis({ starts, present, period }: Timeline & { period: Period }) {
  const { overview: words } = useUi().t;
  const labelOf = (start: number, at: number) => {
    const { day, time } = localDayAndTime(new Date(start).toISOString());
    const hours = new Date(start).getHours();
    if (at === present) return words.timeline.now;
    if (at === present - 1 || at === present + 1 || at === starts.length - 1) return '';
    return period === 'day'
      ? hours % 3 === 0
        ? time
        : ''
      : hours < 3 || hours > 21
        ? words.activity.weekday(day)
        : '';
  };
  return (
    <div class="signoff-slots signoff-axis" aria-hidden="true">
      {starts.map((start, at) => (
        <span key={start}>{labelOf(start, at)}</span>
      ))}
    </div>
  );
}

function Track({
  row: { schedule, slots, knownFrom },
  present,
}: {
  row: Timeline['rows'][number];
  present: number;
}) {
  const ui = useUi();
  const {
    scheduleView: words,
    overview: { timeline },
  } = ui.t;
  const { name } = schedule;
  return (
    <div class="signoff-track">
      <div class="signoff-item">
        <ScheduleHead {...schedule} />
        {knownFrom && <span class="signoff-byline">{timeline.knownFrom(words.time(knownFrom))}</span>}
      </div>
      <div class="signoff-slots signoff-runs" role="group" aria-label={name}>
        {slots.map(({ run, count, missed, isSilent, due }, at) => {
          const [icon, tone] = statusStyleOf(run ? shownState(run) : '');
          const among =
            count + missed > 1
              ? [
                  ...(count > 0 ? [timeline.runs(count)] : []),
                  ...(missed > 0 ? [timeline.missed(missed)] : []),
                ]
              : [];
          const mark = due
            ? { icon: 'circle-dashed', label: timeline.due(words.time(due)) }
            : isSilent && { icon: 'minus', label: timeline.silent };
          return (
            <span key={at} class={`signoff-slot is-${tone}${at === present ? ' is-present' : ''}`}>
              {run ? (
                <IconButton
                  icon={icon}
                  label={[words.states[shownState(run)], words.time(run.at), ...among].join(', ')}
                  onClick={() => showRun(ui, name, run)}
                />
              ) : (
                mark && (
                  <span class="signoff-due" role="img" aria-label={mark.label}>
                    <Icon name={mark.icon} />
                  </span>
                )
              )}
            </span>
          );
        })}
      </div>
    </div>
  );
}
