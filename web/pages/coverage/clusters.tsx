import type { ClusterCoverage } from '../../../reports/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Table } from '../../ui/table.tsx';
import { Text } from '../../ui/text.tsx';
import { Period } from '../../ui/time.tsx';

const SOURCES = { flag: 'as given', log: 'from the log', default: 'assumed' };

export function Clusters({ clusters }: { clusters: readonly ClusterCoverage[] }) {
  return (
    <Table
      rows={clusters}
      empty="Nothing has been read yet."
      columns={[
        { title: 'Cluster', cell: ({ name }) => <Text>{name}</Text> },
        {
          title: 'Log',
          cell: ({ from, to }) => (from ? <Period from={from} to={to} /> : <Badge tone="warn">None</Badge>),
        },
        {
          title: 'Gaps',
          cell: ({ gaps }) =>
            gaps.length === 0
              ? 'none'
              : gaps.map((gap) => (
                  <p key={gap.from}>
                    <Period {...gap} />
                  </p>
                )),
        },
        {
          title: 'State dump',
          cell: ({ hasState }) => <Badge tone={hasState ? 'good' : 'warn'}>{hasState ? 'Given' : 'None'}</Badge>,
        },
        { title: 'Kubernetes', cell: ({ version, versionSource }) => `${version}, ${SOURCES[versionSource]}` },
      ]}
    />
  );
}
