import { useEffect, useMemo } from 'preact/hooks';
import { localDayAndTime } from '../../../core/base/time';
import type { OutsideChange } from '../../../core/monitoring/audit/outside-changes';
import type { LogEntry } from '../../../core/writes/log/log-entry';
import { entryTime } from '../../../core/writes/log/read-log';
import { VirtualList } from '../../parts/list/virtual-list';
import { useUi } from '../../ui-context';
import { DayHeading, LogItem } from './log-item';
import { keyOfChange, OutsideItem } from './outside-item';
import type { ReadSpan } from './use-log';

type Row = LogEntry | OutsideChange;

interface Props {
  readonly span: ReadSpan;
  /** The room to keep until it is read, in pixels. */
  readonly height: number;
  readonly request: () => () => void;
  readonly outside: readonly OutsideChange[];
  readonly undone: ReadonlySet<string>;
  readonly expanded: Set<string>;
}

export function changesIn({ since = '', until }: ReadSpan, changes: readonly OutsideChange[]) {
  return changes.filter(({ at }) => {
    const { day } = localDayAndTime(at);
    return day >= since && (!until || day <= until);
  });
}

/** Draws the rows of one span of the log, whose entries are read once it comes on screen. */
export function LogSpanRows({ span, height, request, outside, undone, expanded }: Props) {
  const { t } = useUi();
  // A span that is current asks too, since a newer one that is off screen may have gained an undo of its entries.
  useEffect(request, [span]);
  const rows = useMemo((): readonly Row[] => {
    const [entries, changes] = [span.entries ?? [], changesIn(span, outside)];
    if (changes.length === 0) return entries;
    return [...entries, ...changes]
      .map((row) => ({ row, time: entryTime(row) }))
      .sort((a, b) => b.time - a.time)
      .map(({ row }) => row);
  }, [span.entries, outside]);

  if (!span.entries) {
    return (
      <div class="signoff-unread" style={{ '--signoff-height': `${height}px` }}>
        <p class="signoff-hint">{t.dashboard.readingLog}</p>
      </div>
    );
  }
  return (
    <VirtualList items={rows} keyOf={(row) => ('id' in row ? row.id : keyOfChange(row))} estimate={70}>
      {(row, at) => (
        <>
          <DayHeading at={row.at} above={rows[at - 1]?.at} />
          {'id' in row ? (
            <LogItem entry={row} isUndone={undone.has(row.id)} />
          ) : (
            <OutsideItem change={row} expanded={expanded} />
          )}
        </>
      )}
    </VirtualList>
  );
}
