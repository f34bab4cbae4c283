import { PAGE_SIZE, Pager, useOffset } from './pager.tsx';
import { Table, type TableProps } from './table.tsx';

/** `param` names its page number in the URL, where a page has several tables. */
export function PagedTable<Row>({ rows, param, ...table }: TableProps<Row> & { param?: string }) {
  const offset = useOffset(param, rows.length);
  return (
    <>
      <Table {...table} rows={rows.slice(offset, offset + PAGE_SIZE)} />
      <Pager total={rows.length} param={param} />
    </>
  );
}
