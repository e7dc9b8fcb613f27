/** A stretch of text that both versions have, or only one. */
export interface DiffSpan {
  readonly kind: 'same' | 'removed' | 'added';
  readonly text: string;
}

/** A row that is `changed` holds both versions, told apart by its spans. */
export type RowKind = DiffSpan['kind'] | 'changed';

/** A paragraph, a heading, a list item or a line of code. */
export interface LineRow {
  readonly type: 'line';
  readonly kind: RowKind;
  readonly style: 'text' | 'heading' | 'code';
  readonly spans: readonly DiffSpan[];
}

export interface Column {
  /** Empty if the table's header is not known. */
  readonly title: string;
  /** Relative to the other columns. */
  readonly width: number;
}

export interface TableRow {
  readonly type: 'table';
  readonly kind: RowKind;
  readonly isHeader: boolean;
  readonly columns: readonly Column[];
  /** One for each column. */
  readonly cells: readonly (readonly DiffSpan[])[];
}

export interface PropertyRow {
  readonly type: 'property';
  readonly kind: RowKind;
  readonly key: string;
  /** Whether each span is one item of a list, rather than a stretch of one value. */
  readonly isList: boolean;
  readonly spans: readonly DiffSpan[];
}

/** Stands for lines that are left out: unchanged ones, or the rest of a long removal. */
export interface CollapsedRow {
  readonly type: 'collapsed';
  readonly kind: 'same' | 'removed';
  readonly count: number;
  /** For unchanged lines, the heading that the next row lies under. For removed ones, the first headings among them. */
  readonly heading?: string;
  /** Gives the rows to put in its place, which may hold a smaller one. Absent if the lines are not known. */
  readonly expand?: () => Row[];
}

export type Remark =
  | 'toCrlf'
  | 'toLf'
  | 'lineEnds'
  | 'bomAdded'
  | 'bomRemoved'
  | 'finalNewlineAdded'
  | 'finalNewlineRemoved'
  | 'whiteSpace'
  | 'accents';

/** Names a change that cannot be seen. */
export interface RemarkRow {
  readonly type: 'remark';
  readonly kind: 'changed';
  readonly remark: Remark;
}

export type Row = LineRow | TableRow | PropertyRow | CollapsedRow | RemarkRow;

export function sideOf(spans: readonly DiffSpan[], side: 'removed' | 'added'): string {
  return spans.map(({ kind, text }) => (kind === 'same' || kind === side ? text : '')).join('');
}
