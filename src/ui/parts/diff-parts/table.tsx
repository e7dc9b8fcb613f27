import { useMemo } from 'preact/hooks';
import type { Column, TableRow } from '../../../core/markdown/diff/rows';
import { useUi } from '../../ui-context';
import { MarkedText, visible } from './marked-text';
import { Sign } from './rows';

interface Props {
  readonly columns: readonly Column[];
  readonly rows: readonly TableRow[];
  /** Whether the rows go on from those just above, which have shown the header. */
  readonly continues: boolean;
}

/** A table is drawn in parts, since each hunk is an element of its own. Fixed widths make the parts line up. */
export function Table({ columns, rows, continues }: Props) {
  const total = columns.reduce((sum, { width }) => sum + width, 0);
  const size =
    columns.length > 8 ? 'huge' : columns.length > 4 ? 'large' : columns.length > 2 ? 'medium' : 'small';
  const needsHeader = !rows[0]?.isHeader && columns.some(({ title }) => title !== '');
  const header = useMemo(
    (): TableRow => ({
      type: 'table',
      kind: 'same',
      isHeader: true,
      columns,
      cells: columns.map(({ title }) => [{ kind: 'same', text: title }]),
    }),
    [columns],
  );
  return (
    <div
      role="table"
      class={`signoff-diff-table is-${size}`}
      style={{
        '--signoff-columns': columns
          .map(({ width }) => `minmax(0, ${((100 * width) / total).toFixed(1)}fr)`)
          .join(' '),
      }}
    >
      {needsHeader && <Cells row={header} isRepeat={continues} />}
      {rows.map((row) => (
        <Cells key={row} row={row} />
      ))}
    </div>
  );
}

/** A repeated header is there only for screen readers. */
function Cells({ row, isRepeat = false }: { row: TableRow; isRepeat?: boolean }) {
  const { t } = useUi();
  return useMemo(() => {
    const { kind, isHeader, columns, cells } = row;
    const role = isHeader ? 'columnheader' : 'cell';
    return (
      <div
        role="row"
        class={`signoff-diff-line is-${kind} is-row${isHeader ? ' is-header' : ''}${isRepeat ? ' is-repeat' : ''}`}
      >
        <span role="cell">
          <Sign kind={kind} />
        </span>
        {cells.map((spans, at) => (
          <span key={at} role={role} class={`signoff-diff-cell${spans.length === 0 ? ' is-empty' : ''}`}>
            {!isHeader && kind !== 'same' && (
              <span class="signoff-diff-key" aria-hidden="true">
                {visible(columns[at]?.title ?? '', t)}
              </span>
            )}
            <span class="signoff-diff-text">
              <MarkedText spans={spans} />
            </span>
          </span>
        ))}
      </div>
    );
  }, [row, isRepeat, t]);
}
