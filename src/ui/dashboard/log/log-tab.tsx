import { useMemo, useState } from 'preact/hooks';
import type { Overview } from '../../../core/app/views/overview';
import { PERSON } from '../../../core/base/caller';

import { UNDO_DAYS, undoneIn } from '../../../core/writes/log/undo-state';
import { addToLog } from '../../dialogs/log-entry-dialog';
import { VirtualList } from '../../parts/list/virtual-list';
import { Callout, Empty } from '../../parts/messages';
import { useUi } from '../../ui-context';
import { LogSpanRows } from './log-span';
import { keyOfSpan, useLog, type LogChoice } from './use-log';

const NO_FILTER: LogChoice = { by: '', day: '', text: '' };
/** An unread span is taken to be taller than a screen, so that spans are read one by one. */
const SPAN_HEIGHT = 2000;
const UNDOABLE_SPANS = Math.ceil(UNDO_DAYS / 7) + 1;

/** Shows the log. `by` is the agent whose entries it is filtered to at first. */
export function LogTab({ overview, by = '' }: { overview: Overview; by?: string }) {
  const ui = useUi();
  const words = ui.t.log;
  const [filter, setFilter] = useState(by ? { ...NO_FILTER, by } : NO_FILTER);
  const [agents] = useState(() => new Set(by ? [by] : []));

  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const toggle = (key: string) =>
    setUnfolded(
      new Set(unfolded.has(key) ? [...unfolded].filter((each) => each !== key) : [...unfolded, key]),
    );

  const { spans, error, request } = useLog(overview, filter);
  const undone = useMemo(() => {
    const entries = spans?.flatMap((span) => span.entries ?? []) ?? [];
    for (const { agent } of entries) agents.add(agent);
    return undoneIn(spans?.flatMap((span) => span.undos ?? []) ?? []);
  }, [spans]);

  if (error) return <Callout tone="error">{error}</Callout>;
  if (!spans) return null;
  const shown = spans.filter((span) => !span.isCurrent || span.entries?.length);
  const isEmpty = shown.every((span) => span.entries?.length === 0);
  // Whether a write may still be undone depends on every entry since.
  const requestWithNewer = (at: number) => {
    const withdrawals = spans.slice(at < UNDOABLE_SPANS ? 0 : at, at + 1).map(request);
    return () => withdrawals.forEach((withdraw) => withdraw());
  };
  const list = (
    <VirtualList key="spans" items={shown} keyOf={keyOfSpan} estimate={SPAN_HEIGHT}>
      {(span, _, height) => (
        <LogSpanRows
          request={() => requestWithNewer(spans.indexOf(span))}
          sets={overview.sets}
          {...{ span, height, undone, unfolded, toggle }}
        />
      )}
    </VirtualList>
  );
  if (isEmpty && filter === NO_FILTER) {
    return (
      <>
        <Empty icon="scroll-text" title={words.empty} hint={words.emptyHint}>
          <button type="button" onClick={() => addToLog(ui)}>
            {ui.t.dialogs.logEntry.title}
          </button>
        </Empty>
        {list}
      </>
    );
  }

  const set = (field: keyof LogChoice) => (event: { currentTarget: { value: string } }) =>
    setFilter({ ...filter, [field]: event.currentTarget.value });
  return (
    <>
      <div class="signoff-filters">
        <input
          type="search"
          placeholder={words.filterText}
          aria-label={words.filterText}
          value={filter.text}
          onInput={set('text')}
        />
        <select class="dropdown" aria-label={words.filterAgent} value={filter.by} onChange={set('by')}>
          <option value="">{words.everyone}</option>
          {[...agents].sort().map((agent) => (
            <option key={agent} value={agent}>
              {agent === PERSON ? words.you : agent}
            </option>
          ))}
        </select>
        <input type="date" aria-label={words.filterDay} value={filter.day} onInput={set('day')} />
      </div>
      {isEmpty && (
        <Empty icon="search" title={words.noMatch} hint={words.noMatchHint}>
          <button type="button" onClick={() => setFilter(NO_FILTER)}>
            {words.clearFilters}
          </button>
        </Empty>
      )}
      {list}
    </>
  );
}
