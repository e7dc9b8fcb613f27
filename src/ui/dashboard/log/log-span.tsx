import { useEffect } from 'preact/hooks';
import { VirtualList } from '../../parts/list/virtual-list';
import { useUi } from '../../ui-context';
import { DayHeading, LogItem } from './log-item';

import type { ReadSpan } from './use-log';

interface Props {
  readonly span: ReadSpan;
  /** The room to keep until it is read, in pixels. */
  readonly height: number;
  readonly request: () => () => void;

  readonly undone: ReadonlySet<string>;
}

/** Draws the rows of one span of the log, whose entries are read once it comes on screen. */
export function LogSpanRows({ span, height, request, undone }: Props) {
  const { t } = useUi();
  // A span that is current asks too, since a newer one that is off screen may have gained an undo of its entries.
  useEffect(request, [span]);
  const rows = span.entries;
  if (!rows) {
    return (
      <div class="signoff-unread" style={{ '--signoff-height': `${height}px` }}>
        <p class="signoff-hint">{t.dashboard.readingLog}</p>
      </div>
    );
  }
  return (
    <VirtualList items={rows} keyOf={({ id }) => id} estimate={70}>
      {(row, at) => (
        <>
          <DayHeading at={row.at} above={rows[at - 1]?.at} />
          <LogItem entry={row} isUndone={undone.has(row.id)} />
        </>
      )}
    </VirtualList>
  );
}
