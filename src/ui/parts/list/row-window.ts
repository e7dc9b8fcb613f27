/** After this many measured heights, the average is no longer updated. */
const ENOUGH_SAMPLES = 20;

export interface PlacedRow {
  readonly key: string;
  readonly index: number;
  /** The height of the rows before it that are not drawn. */
  readonly gap: number;
  readonly height: number;
}

/** Decides which rows of a list are drawn. It goes by keys, so that the same rows stay when others come and go. */
export class RowWindow {
  readonly heights = new Map<string, number>();
  private drawn = new Set<string>();
  private samples = 0;

  /** `estimate` is the height of a row that has never been drawn. */
  constructor(private estimate: number) {}

  /**
   * Returns the rows to draw. The first and the last are always among them, since Tab and Shift-Tab enter a list there.
   */
  place(keys: readonly string[]): PlacedRow[] {
    if (this.samples < ENOUGH_SAMPLES && this.heights.size > 0) {
      this.samples = this.heights.size;
      this.estimate = Math.ceil([...this.heights.values()].reduce((a, b) => a + b) / this.samples);
    }
    const rows: PlacedRow[] = [];
    let gap = 0;
    keys.forEach((key, index) => {
      const height = this.heights.get(key) ?? this.estimate;
      if (index === 0 || index === keys.length - 1 || this.drawn.has(key)) {
        rows.push({ key, index, gap, height });
        gap = 0;
      } else gap += height;
    });
    return rows;
  }

  /**
   * Chooses the rows between two distances from the list's top, and the focused one with its neighbours, which Tab
   * reaches next. Says whether that is a change.
   */
  choose(keys: readonly string[], from: number, to: number, focused?: number): boolean {
    const chosen = new Set(focused === undefined ? [] : keys.slice(Math.max(0, focused - 1), focused + 2));
    let top = 0;
    for (const key of keys) {
      if (top >= to) break;
      top += this.heights.get(key) ?? this.estimate;
      if (top > from) chosen.add(key);
    }
    const isChanged = chosen.size !== this.drawn.size || [...chosen].some((key) => !this.drawn.has(key));
    this.drawn = chosen;
    return isChanged;
  }
}

/** Rows that share a key are told apart by their order. */
export function uniqueKeys(keys: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return keys.map((key) => {
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    return earlier > 0 ? `${key}\0${earlier}` : key;
  });
}
