import { useEffect, useMemo } from 'preact/hooks';
import { logRows, type LogRow } from '../../../core/app/views/log-rows';
import type { ChangeSet } from '../../../core/history/sets/change-sets';
import type { LogEntry } from '../../../core/writes/log/log-entry';
import { hasReverse } from '../../../core/writes/log/undo-state';
import { VirtualList } from '../../parts/list/virtual-list';
import { useUi } from '../../ui-context';
import { DayHeading, LogItem } from './log-item';
import type { ReadSpan } from './use-log';
import { WorkButtons, WorkItem } from './work-item';

interface Props {
  readonly span: ReadSpan;
  /** The room to keep until it is read, in pixels. */
  readonly height: number;
  readonly request: () => () => void;
  readonly sets: readonly ChangeSet[];
  readonly undone: ReadonlySet<string>;
  /** The keys of the rows that are unfolded. */
  readonly unfolded: ReadonlySet<string>;
  readonly toggle: (key: string) => void;
}

/** An unfolded row's entries are lines of the same list, so that thousands of them cost no more than a screenful. */
interface Line {
  readonly row: LogRow;
  readonly member?: LogEntry;
}

/** Draws the rows of one span of the log, whose entries are read once it comes on screen. */
export function LogSpanRows({ span, height, request, sets, undone, unfolded, toggle }: Props) {
  const { t } = useUi();
  // A span that is current asks too, since a newer one that is off screen may have gained an undo of its entries.
  useEffect(request, [span]);
  const rows = useMemo(() => logRows(span.entries ?? [], sets), [span.entries, sets]);
  const lines = useMemo(
    () =>
      rows.flatMap((row): Line[] => {
        const members = row.entries.length > 1 && unfolded.has(row.key) ? row.entries : [];
        return [{ row }, ...members.map((member) => ({ row, member }))];
      }),
    [rows, unfolded],
  );
  if (!span.entries) {
    return (
      <div class="signoff-unread" style={{ '--signoff-height': `${height}px` }}>
        <p class="signoff-hint">{t.dashboard.readingLog}</p>
      </div>
    );
  }
  return (
    <VirtualList
      items={lines}
      keyOf={({ row, member }) => (member ? `in ${member.id}` : row.key)}
      estimate={70}
    >
      {({ row, member }, at) => {
        const [entry, second] = row.entries;
        if (member) {
          return (
            <div class="signoff-work-entry">
              <LogItem entry={member} isUndone={undone.has(member.id)} />
            </div>
          );
        }
        return (
          <>
            <DayHeading at={entry.at} above={lines[at - 1]?.row.entries[0].at} />
            {second ? (
              <WorkItem {...{ row, undone }} isOpen={unfolded.has(row.key)} toggle={() => toggle(row.key)} />
            ) : (
              <LogItem entry={entry} isUndone={undone.has(entry.id)}>
                {(row.set ?? hasReverse(entry)) && <WorkButtons {...{ row, undone }} />}
              </LogItem>
            )}
          </>
        );
      }}
    </VirtualList>
  );
}
