import { useMemo } from 'preact/hooks';
import { boardOf, type BoardColumn } from '../../core/app/views/boards';
import type { Overview } from '../../core/app/views/overview';
import { NoRecords } from '../dashboard/jobs-tab';
import { keyOfRow, RecordItem } from '../dashboard/record-item';
import { Scroller } from '../parts/list/scroller';
import { VirtualList } from '../parts/list/virtual-list';
import { useUi } from '../ui-context';

export function BoardsPage({ overview: { rows } }: { overview: Overview }) {
  const { jobs: words } = useUi().t.dashboard;
  const [jobs, handoffs] = useMemo(() => [boardOf(rows, 'job'), boardOf(rows, 'handoff')], [rows]);
  if (rows.every(({ kind }) => kind === 'proposal')) return <NoRecords />;
  return (
    <>
      <Board title={words.openJobs} columns={jobs} />
      <Board title={words.openHandoffs} columns={handoffs} />
    </>
  );
}

function Board({ title, columns }: { title: string; columns: readonly BoardColumn[] }) {
  const { t } = useUi();
  return (
    <section class="signoff-section">
      <h2 class="signoff-title">{title}</h2>
      <div class="signoff-board">
        {columns.map(({ name, rows }) => (
          <div key={name} class={`signoff-column${rows.length === 0 ? ' is-empty' : ''}`}>
            <h3 class="signoff-column-head">
              {name === 'finished' ? t.dashboard.jobs.finished : t.review.status(name)}
              <span class="signoff-count">{t.dashboard.number(rows.length)}</span>
            </h3>
            <Scroller class="signoff-cards">
              <VirtualList items={rows} keyOf={keyOfRow}>
                {(row) => (
                  <RecordItem
                    row={row}
                    withActions={row.needsPerson || row.status === 'draft'}
                    under={name}
                  />
                )}
              </VirtualList>
            </Scroller>
          </div>
        ))}
      </div>
    </section>
  );
}
