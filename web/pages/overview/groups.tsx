import { getOwn } from '../../../kube/json.ts';
import { compareNames } from '../../../kube/names.ts';
import { groupBy } from '../../../reports/collections.ts';
import { grouped } from '../../../reports/text/words.ts';
import { SHOWN_STATES } from '../../../reports/wording.ts';
import { setParams, useParams } from '../../data/route.ts';
import { STATES } from '../../parts/badges.tsx';
import { PagedTable } from '../../ui/paged-table.tsx';
import { Text } from '../../ui/text.tsx';
import type { Row } from './rows.ts';

/** No label value has brackets. */
export const groupOf = (row: Row, label: string): string => getOwn(row.labels, label) || '(none)';

/** The states of namespaces by the value of one of their labels. Choosing a group narrows the list below. */
export function Groups({ rows, label }: { rows: readonly Row[]; label: string }) {
  const { group } = useParams();
  const groups = [...groupBy(rows, (row) => groupOf(row, label))].sort(([a], [b]) => compareNames(a, b));
  return (
    <PagedTable
      param="groups-page"
      rows={groups}
      empty="No group matches these filters."
      columns={[
        {
          title: label,
          cell: ([name]) => (
            <button
              type="button"
              class="small"
              aria-pressed={name === group}
              onClick={() => setParams({ group: name === group ? undefined : name })}
            >
              <Text>{name}</Text>
            </button>
          ),
        },
        ...SHOWN_STATES.map((state) => ({
          title: STATES[state][1],
          isNumber: true,
          cell: ([, members]: [string, Row[]]) => grouped(members.filter((row) => row.state === state).length),
        })),
      ]}
    />
  );
}
