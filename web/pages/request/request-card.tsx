import type { ExplainedRequest } from '../../../reports/explain/types.ts';
import { shortUser } from '../../../reports/text/words.ts';
import { actorText } from '../../parts/actor.ts';
import { NamespaceLink, WorkloadLink } from '../../parts/links.tsx';
import { Card } from '../../ui/card.tsx';
import { Code } from '../../ui/code.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Fold } from '../../ui/fold.tsx';
import { Text } from '../../ui/text.tsx';
import { Time } from '../../ui/time.tsx';
import { Changes } from './changes.tsx';

/** What really happened. */
export function RequestCard({ request }: { request: ExplainedRequest }) {
  const { operation, resource, name, workload, author, actual, enforced, namespaceLabels, injections, object } =
    request;
  return (
    <Card
      title={<Text>{`${operation} ${resource} ${name}`}</Text>}
      hint={request.dryRun && 'A dry run: it changed nothing.'}
    >
      <Facts
        facts={{
          Time: <Time at={request.time} />,
          Namespace: <NamespaceLink of={request} />,
          Workload: workload && <WorkloadLink of={{ ...request, workload }} />,
          Author: author && <Text>{shortUser(author)}</Text>,
          'Sent by': <Text>{actorText(request)}</Text>,
          'The server answered': actual ? `${actual.code}` : 'not recorded',
          'It enforced': enforced && <Text>{enforced}</Text>,
          'User agent': request.userAgent && <Text>{request.userAgent}</Text>,
        }}
      />
      {actual?.message && <Code text={actual.message} />}
      <div>
        {injections.map(({ configuration, webhook, changes }, n) => (
          <Fold key={n} title={<Text>{`Changed by the webhook ${webhook} of ${configuration}`}</Text>}>
            {changes.length > 0 ? <Changes changes={changes} /> : <p class="muted">The log does not hold its patch.</p>}
          </Fold>
        ))}
        {namespaceLabels && (
          <Fold title={`The namespace’s labels, from the ${namespaceLabels.source}`}>
            <Code text={JSON.stringify(namespaceLabels.labels, null, 2)} />
          </Fold>
        )}
        {object && (
          <Fold title="The object that validation saw">
            <Code text={JSON.stringify(object, null, 2)} what="the object" />
          </Fold>
        )}
      </div>
    </Card>
  );
}
