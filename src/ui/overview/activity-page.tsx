import { useState } from 'preact/hooks';
import { showActivity, type Activity } from '../../core/app/views/activity';
import type { Overview } from '../../core/app/views/overview';
import { PERSON } from '../../core/base/caller';
import { LogTab } from '../dashboard/log/log-tab';
import { DataTable } from '../parts/data-table';
import { Callout, Empty } from '../parts/messages';
import { useUi } from '../ui-context';
import { useAsync } from '../use-async';

type Row = Activity['agents'][number];

/** Choosing an agent shows its part of the log below. */
export function ActivityPage({ overview }: { overview: Overview }) {
  const ui = useUi();
  const { t } = ui;
  const words = t.overview.activity;
  const [chosen, setChosen] = useState('');
  const { result, error } = useAsync(() => ui.perform(showActivity, {}), [overview]);
  if (error) return <Callout tone="error">{error}</Callout>;
  if (!result) return null;
  const { days, agents } = result;
  if (agents.length === 0) return <Empty icon="activity" title={words.empty} hint={words.emptyHint} />;

  const most = Math.max(...agents.flatMap(({ perDay }) => perDay));
  const counted = (key: 'writes' | 'proposals' | 'refusals') => ({
    title: words[key],
    shape: 'number' as const,
    cell: (row: Row) => t.dashboard.number(row[key]),
  });
  const name = ({ agent }: Row) => (
    <button
      type="button"
      class="signoff-plain signoff-link"
      aria-pressed={agent === chosen}
      onClick={() => setChosen(agent === chosen ? '' : agent)}
    >
      {agent === PERSON ? t.log.you : agent}
    </button>
  );
  const bars = ({ perDay }: Row) => (
    <span class="signoff-bars">
      {perDay.map((count, at) => (
        <span key={at} style={{ '--signoff-share': count / most }}>
          <span>{t.dashboard.number(count)}</span>
          <span class="signoff-byline">{words.weekday(days[at] ?? '')}</span>
        </span>
      ))}
    </span>
  );
  return (
    <>
      <section class="signoff-section">
        <DataTable
          caption={words.caption(days.length)}
          rows={agents}
          keyOf={({ agent }) => agent}
          columns={[
            { title: words.agent, cell: name },
            { title: words.days, shape: 'wide', cell: bars },
            counted('writes'),
            counted('proposals'),
            counted('refusals'),
            { title: words.last, cell: ({ lastAt }) => t.scheduleView.time(lastAt) },
          ]}
        />
      </section>
      <LogTab key={chosen} overview={overview} by={chosen} />
    </>
  );
}
