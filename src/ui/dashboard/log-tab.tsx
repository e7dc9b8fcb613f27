import { parseISO } from 'date-fns/parseISO';
import { useEffect, useState } from 'preact/hooks';
import type { OutsideChange } from '../../core/audit/outside-changes';
import { PERSON } from '../../core/caller';
import type { Overview } from '../../core/dashboard/overview';
import { listLog } from '../../core/log/operations';
import type { LogPage } from '../../core/log/read-log';
import { isDay, localDayAndTime } from '../../core/text/time';
import { undoneIn } from '../../core/undo/undoable';
import { useDesk } from '../desk';
import { addToLog } from '../dialogs/log-entry-dialog';
import { Callout, Empty } from '../parts/messages';
import { LogItem } from './log-item';
import { OutsideItem, useOutsideChanges } from './outside-item';

const PAGE = 50;
const NO_FILTER = { by: '', day: '', path: '' };

/** Reads the log again with each new `overview`, since one comes whenever a log file changes. */
export function LogTab({ overview }: { overview: Overview }) {
  const desk = useDesk();
  const words = desk.t.log;
  const [filter, setFilter] = useState(NO_FILTER);
  const [limit, setLimit] = useState(PAGE);
  const [page, setPage] = useState<LogPage | undefined>(undefined);
  const [error, setError] = useState('');
  const [agents, setAgents] = useState<string[]>([]);
  const outside = useOutsideChanges(overview);

  useEffect(() => {
    let isCurrent = true;
    const day = isDay(filter.day) ? filter.day : undefined;
    desk.perform(listLog, { by: filter.by, path: filter.path.trim(), since: day, until: day, limit }).then(
      (read) => {
        if (!isCurrent) return;
        setPage(read);
        setError('');
        setAgents((known) => [...new Set([...known, ...read.entries.map(({ agent }) => agent)])].sort());
      },
      (failure: unknown) => isCurrent && setError(desk.explain(failure)),
    );
    return () => void (isCurrent = false);
  }, [desk, overview, filter, limit]);

  if (error) return <Callout tone="error">{error}</Callout>;
  if (!page) return null;
  if (agents.length === 0 && outside.length === 0) {
    return (
      <Empty icon="scroll-text" title={words.empty} hint={words.emptyHint}>
        <button type="button" onClick={() => addToLog(desk)}>
          {desk.t.dialogs.logEntry.title}
        </button>
      </Empty>
    );
  }

  const undone = undoneIn(page.entries);
  const rows = [...page.entries, ...matching(outside, filter, page)].sort(
    (a, b) => parseISO(b.at).getTime() - parseISO(a.at).getTime(),
  );
  const set = (field: keyof typeof filter) => (event: { currentTarget: { value: string } }) =>
    setFilter({ ...filter, [field]: event.currentTarget.value });
  return (
    <>
      <div class="signoff-filters">
        <input
          type="search"
          placeholder={words.filterPath}
          aria-label={words.filterPath}
          value={filter.path}
          onInput={set('path')}
        />
        <select class="dropdown" aria-label={words.filterAgent} value={filter.by} onChange={set('by')}>
          <option value="">{words.everyone}</option>
          {agents.map((agent) => (
            <option key={agent} value={agent}>
              {agent === PERSON ? words.you : agent}
            </option>
          ))}
        </select>
        <input type="date" aria-label={words.filterDay} value={filter.day} onInput={set('day')} />
      </div>
      {rows.length === 0 && (
        <Empty icon="search" title={words.noMatch} hint={words.noMatchHint}>
          <button type="button" onClick={() => setFilter(NO_FILTER)}>
            {words.clearFilters}
          </button>
        </Empty>
      )}
      {byDay(rows).map(([day, entries]) => (
        <section key={day}>
          <div class="signoff-day">{words.day(day)}</div>
          <ul class="signoff-list">
            {entries.map((entry) =>
              'id' in entry ? (
                <LogItem key={entry.id} entry={entry} isUndone={undone.has(entry.id)} />
              ) : (
                <OutsideItem key={entry.at} change={entry} />
              ),
            )}
          </ul>
        </section>
      ))}
      {page.more && (
        <button type="button" class="signoff-plain signoff-more" onClick={() => setLimit(limit + 2 * PAGE)}>
          {words.older}
        </button>
      )}
    </>
  );
}

/** They have no author, and reach no further back than the entries on the page. */
function matching(
  changes: readonly OutsideChange[],
  { by, day, path }: typeof NO_FILTER,
  { entries, more }: LogPage,
): OutsideChange[] {
  const part = path.trim().normalize('NFC').toLowerCase();
  const oldest = more ? Date.parse(entries[entries.length - 1]?.at ?? '') : 0;
  return changes
    .filter(({ at }) => !by && Date.parse(at) >= oldest && (!isDay(day) || localDayAndTime(at).day === day))
    .map(({ at, paths }) => ({ at, paths: paths.filter((each) => each.toLowerCase().includes(part)) }))
    .filter(({ paths }) => paths.length > 0);
}

function byDay<Row extends { at: string }>(entries: readonly Row[]): [string, Row[]][] {
  const days = new Map<string, Row[]>();
  for (const entry of entries) {
    const { day } = localDayAndTime(entry.at);
    days.set(day, [...(days.get(day) ?? []), entry]);
  }
  return [...days];
}
