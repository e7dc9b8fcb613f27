import { useState } from 'preact/hooks';
import type { Overview } from '../../core/app/views/overview';
import { PERIODS, showTimeline, type Period, type Timeline } from '../../core/app/views/timeline';
import { localDayAndTime } from '../../core/base/text/time';
import { useDesk } from '../desk';
import { showRun } from '../dialogs/run-dialog';
import { Icon, IconButton } from '../parts/icon';
import { Callout, Empty } from '../parts/messages';
import { looksOf } from '../parts/record-facts';
import { ScheduleHead } from '../parts/schedule-head';
import { useAnswer } from '../use-answer';
import { useMinute } from '../use-minute';

export function TimelinePage({ overview }: { overview: Overview }) {
  const desk = useDesk();
  const {
    scheduleView,
    overview: { timeline: words },
  } = desk.t;
  const [period, setPeriod] = useState<Period>('day');
  const start = startOfSlot(useMinute(), period);
  const { answer, error } = useAnswer(
    async () => ({ period, ...(await desk.perform(showTimeline, { period, start })) }),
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
      {answer && (
        <div class="signoff-timeline" style={{ '--signoff-slots': answer.starts.length }}>
          <Axis {...answer} />
          {answer.rows.map((row) => (
            <Track key={row.schedule.id} row={row} present={answer.present} />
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

/** For the eye only: each run says its own time. */
function Axis({ starts, present, period }: Timeline & { period: Period }) {
  const { overview: words } = useDesk().t;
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
  const desk = useDesk();
  const {
    scheduleView: words,
    overview: { timeline },
  } = desk.t;
  const { name } = schedule;
  return (
    <div class="signoff-track">
      <div class="signoff-item">
        <ScheduleHead {...schedule} />
        {knownFrom && <span class="signoff-byline">{timeline.knownFrom(words.time(knownFrom))}</span>}
      </div>
      <div class="signoff-slots signoff-runs" role="group" aria-label={name}>
        {slots.map(({ run, count, due }, at) => {
          const [icon, tone] = looksOf(run?.state ?? '');
          const among = count > 1 ? [timeline.runs(count)] : [];
          return (
            <span key={at} class={`signoff-slot is-${tone}${at === present ? ' is-present' : ''}`}>
              {run ? (
                <IconButton
                  icon={icon}
                  label={[words.states[run.state], words.time(run.at), ...among].join(', ')}
                  onClick={() => showRun(desk, name, run)}
                />
              ) : (
                due && (
                  <span class="signoff-due" role="img" aria-label={timeline.due(words.time(due))}>
                    <Icon name="circle-dashed" />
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
