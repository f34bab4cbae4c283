import { useState } from 'preact/hooks';
import type { Action, Plan } from '../../../reports/plan/types.ts';
import { grouped, listed, plural, shortUser } from '../../../reports/text/words.ts';
import { RiskBadge } from '../../parts/badges.tsx';
import { NamespaceLink, WorkloadLink } from '../../parts/links.tsx';
import { NamespaceLinks } from '../../parts/namespace-links.tsx';
import { Card } from '../../ui/card.tsx';
import { Fold } from '../../ui/fold.tsx';
import { PagedTable } from '../../ui/paged-table.tsx';
import { Text } from '../../ui/text.tsx';
import { capital } from '../../ui/words.ts';

export function RankedFixes({ plan: { actions, unfixable } }: { plan: Plan }) {
  const [most, setMost] = useState(4);
  return (
    <Card
      title="Fix next"
      hint="The most unlocked for the least work first."
      tools={
        actions.length > most && (
          <button type="button" class="small" onClick={() => setMost(most + 20)}>
            Show {grouped(Math.min(20, actions.length - most))} more
          </button>
        )
      }
    >
      {actions.length === 0 && <p class="empty">No fix would take a namespace up a level.</p>}
      <ol class="rows ranked">
        {actions.slice(0, most).map((action, n) => (
          <Row key={n} action={action} />
        ))}
      </ol>
      {unfixable.length > 0 && (
        <Fold title={`Cannot be fixed: ${plural(unfixable.length, 'workload')} whose job needs the node`}>
          <PagedTable
            param="unfixable-page"
            rows={unfixable}
            columns={[
              { title: 'Workload', cell: (it) => <WorkloadLink of={it} /> },
              { title: 'Namespace', cell: (it) => <NamespaceLink of={it} /> },
              { title: 'Role', cell: ({ role }) => role },
            ]}
          />
        </Fold>
      )}
    </Card>
  );
}

function Row({ action: { kind, title, unlocks, helps, risk, authors } }: { action: Action }) {
  return (
    <li>
      <div>
        <strong>
          <Text>{capital(title)}</Text>
        </strong>
        <div class="links">
          <NamespaceLinks places={[...unlocks, ...helps]} />
          {kind === 'workloads' && authors.length > 0 && (
            <span class="muted">
              talk to <Text>{listed(authors.map(shortUser), 2)}</Text>
            </span>
          )}
        </div>
      </div>
      <div class="count">
        <p class="muted">
          {unlocks.length > 0
            ? `unlocks ${plural(unlocks.length, 'namespace')}`
            : `helps ${plural(helps.length, 'namespace')}`}
        </p>
        {risk && <RiskBadge of={risk} />}
      </div>
    </li>
  );
}
