import type { Conduct, Place, PodRun } from '../../../reports/history/types.ts';
import { grouped, shortUser } from '../../../reports/text/words.ts';
import { NamespaceLink, RequestLink, WorkloadLink } from '../../parts/links.tsx';
import { Badge } from '../../ui/badge.tsx';
import type { Column } from '../../ui/table.tsx';
import { Text } from '../../ui/text.tsx';
import { Period } from '../../ui/time.tsx';
import { capital } from '../../ui/words.ts';

const TONES = { baseline: 'bad', restricted: 'warn', nothing: 'good', unknown: 'doubt' } as const;

export const WORKLOAD: Column<Place & { workload: string; debug?: true }> = {
  title: 'Workload',
  cell: (it) => (
    <>
      <WorkloadLink of={it} />
      <p class="muted">
        {it.debug && 'a debug container '}in <NamespaceLink of={it} />
      </p>
    </>
  ),
};

export const POD: Column<PodRun> = {
  title: 'Pod',
  cell: (it) => (
    <RequestLink of={it}>
      <Text>{it.pod}</Text>
    </RequestLink>
  ),
};

export const PLACED_POD: Column<PodRun> = {
  title: 'Pod',
  cell: (it) => (
    <>
      {POD.cell(it)}
      <p class="muted">
        in <NamespaceLink of={it} />
      </p>
    </>
  ),
};

export const FAILS: Column<Conduct> = {
  title: 'Fails',
  cell: ({ fails }) => <Badge tone={TONES[fails]}>{capital(fails)}</Badge>,
};

export const CONTROLS: Column<Pick<Conduct, 'controls'>> = {
  title: 'Controls',
  cell: (it) => <span class="muted">{it.controls.join(', ')}</span>,
};

export const AUTHOR: Column<Conduct> = { title: 'Author', cell: ({ author = '' }) => <Text>{shortUser(author)}</Text> };

export const RAN: Column<Conduct> = { title: 'Ran', cell: ({ from, to }) => <Period from={from} to={to} /> };

export const PODS: Column<{ pods: number }> = { title: 'Pods', isNumber: true, cell: ({ pods }) => grouped(pods) };
