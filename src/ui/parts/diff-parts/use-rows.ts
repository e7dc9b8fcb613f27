import { useEffect, useMemo, useReducer } from 'preact/hooks';
import type { Patch } from '../../../core/base/patch/patch';
import { diffRows, type DiffSource, type PlacedRow } from '../../../core/markdown/diff/diff-rows';
import type { CollapsedRow, Row } from '../../../core/markdown/diff/rows';

/** What one task compares and draws, in characters. A row costs as much as `ROW_COST` of them even if it is empty. */
const PIECE = 10_000;
const ROW_COST = 120;
/** How many pieces follow each other before the person must ask for more. */
const PIECES_PER_PAGE = 5;

/** The rows of a diff that are shown so far. */
class ShownRows {
  rows: PlacedRow[] = [];
  /** The pieces of the current page that are still to be drawn. */
  waiting = 0;
  private next: IteratorResult<PlacedRow>;

  constructor(private readonly source: Iterator<PlacedRow>) {
    this.next = source.next();
    this.showMore();
  }

  get hasMore(): boolean {
    return !this.next.done;
  }

  showMore(): void {
    this.waiting = PIECES_PER_PAGE;
    this.addPiece();
  }

  addPiece(): void {
    for (let cost = 0; cost < PIECE && !this.next.done; this.next = this.source.next()) {
      this.rows.push(this.next.value);
      cost += costOf(this.next.value.row);
    }
    this.waiting = this.hasMore ? this.waiting - 1 : 0;
  }

  expand(collapsed: CollapsedRow): void {
    this.rows = this.rows.flatMap((placed) =>
      placed.row === collapsed && collapsed.expand
        ? collapsed.expand().map((row) => ({ ...placed, row }))
        : placed,
    );
  }
}

function costOf(row: Row): number {
  const texts = row.type === 'table' ? row.cells : 'spans' in row ? [row.spans] : [];
  const length = texts.flat().reduce((sum, { text }) => sum + text.length, 0);
  return ROW_COST * Math.max(1, texts.length / 2) + length * (row.kind === 'changed' ? 2 : 1);
}

export function useRows(patch: Patch, { before, after, path }: DiffSource) {
  const shown = useMemo(
    () => new ShownRows(diffRows(patch, { before, after, path })),
    [patch, before, after, path],
  );
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    if (shown.waiting === 0) return undefined;
    const timer = window.setTimeout(() => {
      shown.addPiece();
      redraw();
    });
    return () => window.clearTimeout(timer);
  }, [shown, shown.rows.length]);
  return {
    rows: shown.rows,
    hasMore: shown.hasMore,
    showMore: () => {
      shown.showMore();
      redraw();
    },
    expand: (row: CollapsedRow) => {
      shown.expand(row);
      redraw();
    },
  };
}
