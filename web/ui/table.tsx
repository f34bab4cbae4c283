import type { ComponentChildren } from 'preact';

export interface Column<Row> {
  readonly title: string;
  readonly isNumber?: boolean;
  cell(row: Row): ComponentChildren;
}

export interface TableProps<Row> {
  rows: readonly Row[];
  /** `false` leaves a column out. */
  columns: readonly (Column<NoInfer<Row>> | false)[];
  /** Said in place of a table without rows. */
  empty?: string;
}

/** On a narrow window each row becomes a block, whose cells take their labels from `data-title`. */
export function Table<Row>({ rows, columns, empty }: TableProps<Row>) {
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  const shown = columns.filter((column) => column !== false);
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {shown.map(({ title, isNumber }) => (
              <th key={title} scope="col" class={isNumber ? 'number' : undefined}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, n) => (
            <tr key={n}>
              {shown.map(({ title, isNumber, cell }) => (
                <td key={title} data-title={title} class={isNumber ? 'number' : undefined}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
