import { useMemo } from 'preact/hooks';
import type { Overview } from '../../../reports/overview.ts';
import { grouped, listed, plural } from '../../../reports/text/words.ts';
import type { ScenarioReport } from '../../../reports/types.ts';
import { useParams } from '../../data/route.ts';
import { STATES, StateBadge } from '../../parts/badges.tsx';
import { Level } from '../../parts/level.tsx';
import { NamespaceLink, WorkloadLink } from '../../parts/links.tsx';
import { Card } from '../../ui/card.tsx';
import { Choice } from '../../ui/choice.tsx';
import { PagedTable } from '../../ui/paged-table.tsx';
import { matcherOf, Search } from '../../ui/search.tsx';
import { Text } from '../../ui/text.tsx';
import { Groups, groupOf } from './groups.tsx';
import { type Row, rowsOf } from './rows.ts';

export function Namespaces({ overview, scenario }: { overview: Overview; scenario: ScenarioReport }) {
  const { search, state, by: asked, group } = useParams();
  const all = useMemo(() => rowsOf(overview.namespaces, scenario.name), [overview, scenario]);
  const keys = useMemo(() => [...new Set(all.flatMap(({ labels }) => Object.keys(labels ?? {})))].sort(), [all]);
  const by = keys.find((key) => key === asked);
  const matches = matcherOf(search);
  const found = all.filter((row) => row.state === (state ?? row.state) && matches(row.text));
  const rows = found.filter((row) => !by || !group || groupOf(row, by) === group);
  const isLevels = scenario.kind === 'levels';
  return (
    <Card
      title="Namespaces"
      hint={rows.length < all.length && `${grouped(rows.length)} of ${grouped(all.length)} match.`}
      tools={
        <>
          <Search label="Search namespaces" />
          <Choice label="State" param="state" options={Object.keys(STATES)} none="All" />
          {keys.length > 0 && <Choice label="Group by" param="by" options={keys} none="Nothing" />}
        </>
      }
    >
      {by && <Groups rows={found} label={by} />}
      <PagedTable
        rows={rows}
        empty={all.length > 0 ? 'No namespace matches these filters.' : 'No input shows a namespace yet.'}
        columns={[
          { title: 'Namespace', cell: (row) => <NamespaceLink of={row} /> },
          overview.coverage.clusters.length > 1 && { title: 'Cluster', cell: (row) => <Text>{row.cluster}</Text> },
          { title: 'State', cell: (row) => <StateBadge of={row.state} /> },
          isLevels && { title: 'Enforces', cell: (row) => <Level of={row.enforce} /> },
          isLevels && { title: 'Safe at', cell: (row) => <Level of={row.safeLevel} /> },
          { title: 'In the way', cell: (row) => <Obstacles row={row} /> },
          { title: 'Talk to', cell: (row) => <Text>{listed(row.contacts ?? [], 2)}</Text> },
          { title: 'Denials', isNumber: true, cell: (row) => (row.newlyDenied > 0 ? grouped(row.newlyDenied) : '') },
        ]}
      />
    </Card>
  );
}

function Obstacles({ row }: { row: Row }) {
  const { workloads = [], blocking = 0, brokenToday, advised } = row;
  return (
    <span class="links">
      {workloads.map((workload) => (
        <WorkloadLink key={workload} of={{ ...row, workload }} />
      ))}
      {blocking > workloads.length && <span class="muted">+{grouped(blocking - workloads.length)}</span>}
      {brokenToday && <span class="muted">{plural(brokenToday, 'workload')} refused today</span>}
      {advised && <span class="muted">{plural(advised, 'workload')} warned about or audited</span>}
    </span>
  );
}
