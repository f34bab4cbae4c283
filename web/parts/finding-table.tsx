import { isBlocking } from '../../processors/findings/finding.ts';
import { grouped } from '../../reports/text/words.ts';
import type { Finding } from '../../reports/types.ts';
import { changesOf, contactsOf, remarksOf } from '../../reports/wording.ts';
import { Chips } from '../ui/chips.tsx';
import { PagedTable } from '../ui/paged-table.tsx';
import { Text } from '../ui/text.tsx';
import { FindingBadge } from './badges.tsx';
import { WorkloadLink } from './links.tsx';

const STATUSES = ['failing', 'one-off', 'removed', 'fixed'];

const urgencyOf = (finding: Finding) => STATUSES.indexOf(finding.status) + (isBlocking(finding) ? 0 : STATUSES.length);

export function FindingTable({ findings, empty }: { findings: readonly Finding[]; empty?: string }) {
  return (
    <PagedTable
      param="findings-page"
      rows={findings.toSorted((a, b) => urgencyOf(a) - urgencyOf(b))}
      empty={empty}
      columns={[
        {
          title: 'Workload',
          cell: (finding) => (
            <>
              <WorkloadLink of={finding} />
              <p class="muted">
                <Text>{remarksOf(finding).join('; ')}</Text>
              </p>
            </>
          ),
        },
        { title: 'Status', cell: (finding) => <FindingBadge of={finding} /> },
        { title: 'Fails on', cell: (finding) => <Chips items={changesOf(finding)} /> },
        { title: 'Talk to', cell: (finding) => <Text>{contactsOf(finding).join(', ')}</Text> },
        { title: 'Requests', isNumber: true, cell: ({ requests }) => grouped(requests) },
      ]}
    />
  );
}
