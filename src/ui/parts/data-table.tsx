import type { ComponentChild } from 'preact';

export interface TableColumn<Row> {
  readonly title: string;
  readonly cell: (row: Row) => ComponentChild;
  /** On a card, a wide cell gets a line of its own. */
  readonly shape?: 'number' | 'wide';
}

interface Props<Row> {
  readonly caption: string;
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => string;
  /** The first column is the row's header. */
  readonly columns: readonly [TableColumn<Row>, ...TableColumn<Row>[]];
}

/** In a narrow pane the stylesheet turns each row into a card, whose cells then carry their column's title. */
export function DataTable<Row>({ caption, rows, keyOf, columns }: Props<Row>) {
  const [first, ...others] = columns;
  const classOf = ({ shape }: TableColumn<Row>) => shape && `is-${shape}`;
  return (
    <table class="signoff-data">
      <caption class="signoff-title">{caption}</caption>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.title} scope="col" class={classOf(column)}>
              {column.title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            <th scope="row">{first.cell(row)}</th>
            {others.map((column) => (
              <td key={column.title} data-title={column.title} class={classOf(column)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
