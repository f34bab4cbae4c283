import type { SizedEntry, SizedNamespace } from '../../../reports/quota/types.ts';
import { listed, shortUser } from '../../../reports/text/words.ts';
import { embedded } from '../../data/file.ts';
import { Card } from '../../ui/card.tsx';
import { Code } from '../../ui/code.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ServiceOnly } from '../../ui/service-only.tsx';
import { Table } from '../../ui/table.tsx';
import { Text } from '../../ui/text.tsx';
import { Time } from '../../ui/time.tsx';
import { UsageChart } from './usage-chart.tsx';

export function Proposal({ it, headroom }: { it: SizedNamespace; headroom: number }) {
  const charted = it.entries.filter(({ series }) => series?.length);
  const replaced = it.replaces.length > 0 ? `It takes the place of ${listed(it.replaces)}. ` : '';
  return (
    <>
      {!it.isComplete && (
        <Notice tone="warn" title="The peaks may be too low">
          <p>Objects that no input shows may have added to them. Give a dump with --state.</p>
        </Notice>
      )}
      {charted.length === 0 && embedded && <ServiceOnly what="charts of quota use" />}
      {charted.length > 0 && (
        <div class="charts">
          {charted.map((entry) => (
            <UsageChart key={entry.name} entry={entry} />
          ))}
        </div>
      )}
      <Card title="Peaks">
        <Table
          rows={it.entries}
          columns={[
            { title: 'Resource', cell: ({ name }) => <Text>{name}</Text> },
            { title: 'Peak', isNumber: true, cell: ({ peak }) => peak },
            { title: 'Proposed', isNumber: true, cell: ({ limit }) => <strong>{limit ?? 'none'}</strong> },
            { title: 'Reached at', cell: ({ time }) => <Time at={time} /> },
            { title: 'Because of', cell: (entry) => <Text>{causeOf(entry)}</Text> },
          ]}
        />
      </Card>
      <Card
        title={`The proposed quota, with ${headroom}% headroom`}
        hint={<Text>{`${replaced}"kube-whatif quota" also replays the history with it in force.`}</Text>}
      >
        <Code text={it.manifest} what="the quota" />
      </Card>
    </>
  );
}

function causeOf({ unsetBy, workload, rollout, author }: SizedEntry): string {
  if (unsetBy) return `A limit would refuse ${listed(unsetBy, 3)}, where it is unset`;
  if (!workload) return 'What the state dump holds';
  return `${rollout ?? workload}${author ? `, by ${shortUser(author)}` : ''}`;
}
