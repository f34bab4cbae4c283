import { grouped } from '../../../reports/text/words.ts';
import type { Fidelity } from '../../../reports/types.ts';
import { VerdictBadge } from '../../parts/badges.tsx';
import { NamespaceLink, RequestLink } from '../../parts/links.tsx';
import { Card } from '../../ui/card.tsx';
import { Facts } from '../../ui/facts.tsx';
import { PagedTable } from '../../ui/paged-table.tsx';
import { Text } from '../../ui/text.tsx';

export function FidelityCard({ fidelity }: { fidelity: Fidelity | undefined }) {
  return (
    <Card title="Fidelity" hint="How well the model, changing nothing, re-derives what the API server did.">
      {fidelity ? (
        <Results fidelity={fidelity} />
      ) : (
        <p class="empty">
          Not measured. Add <code>--scenario as-is</code> to check the model against this cluster.
        </p>
      )}
    </Card>
  );
}

function Results({ fidelity: { compared, agreed, disagreed, races, unknown, disagreements } }: { fidelity: Fidelity }) {
  return (
    <>
      <Facts
        isLarge
        facts={{
          Agreed: `${grouped(agreed)} of ${grouped(compared)}`,
          Disagreed: grouped(disagreed),
          'Quota races': grouped(races),
          Unknown: grouped(unknown),
        }}
      />
      {disagreements.length > 0 && (
        <PagedTable
          param="disagreements-page"
          rows={disagreements}
          columns={[
            {
              title: 'Request',
              cell: (it) => (
                <RequestLink of={it}>
                  <Text>{`${it.resource}/${it.name}`}</Text>
                </RequestLink>
              ),
            },
            { title: 'Namespace', cell: (it) => <NamespaceLink of={it} /> },
            { title: 'Plugin', cell: ({ plugin, isRace }) => (isRace ? `${plugin}, a race` : plugin) },
            { title: 'The server', cell: ({ actual }) => <VerdictBadge of={actual} /> },
            { title: 'The model', cell: ({ verdict }) => <VerdictBadge of={verdict} /> },
          ]}
        />
      )}
    </>
  );
}
