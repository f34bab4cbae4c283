import { PAGE_SIZE, Pager, type Paging, useOffset } from './pager.tsx';
import { Table, type TableProps } from './table.tsx';

export function PagedTable<Row>({ rows, param, ...table }: TableProps<Row> & Pick<Paging, 'param'>) {
  const paging = { param, total: rows.length };
  const offset = useOffset(paging);
  return (
    <>
      <Table {...table} rows={rows.slice(offset, offset + PAGE_SIZE)} />
      <Pager {...paging} />
    </>
  );
}
