import type { ExplainedRequest } from '../../../reports/explain/types.ts';
import { href, useParams } from '../../data/route.ts';
import { ServiceError } from '../../data/service.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { Await } from '../../ui/await.tsx';
import { Heading } from '../../ui/heading.tsx';
import { List } from '../../ui/list.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PassageCard } from './passage-card.tsx';
import { RequestCard } from './request-card.tsx';

export function RequestPage() {
  const { id = '', cluster, namespace } = useParams();
  const answer = useAnswer('explain', { id, cluster, namespace });
  const isMissing = answer.error instanceof ServiceError && answer.error.status === 404;
  return (
    <>
      <Heading title={`Request ${id}`} trail={[['Requests', href('requests')]]} />
      <Await
        answer={isMissing ? { value: { id, matches: [], caveats: [] } } : answer}
        what="the explanation of a request"
      >
        {({ matches, caveats }) => (
          <>
            {caveats.length > 0 && (
              <Notice tone="info" title="Keep in mind">
                <List items={caveats} />
              </Notice>
            )}
            {matches.length === 0 && (
              <p class="empty">The history has no write with this ID. Reads are counted, not kept.</p>
            )}
            {matches.map((request, n) => (
              <Match key={n} request={request} />
            ))}
          </>
        )}
      </Await>
    </>
  );
}

function Match({ request }: { request: ExplainedRequest }) {
  const { scenario } = useParams();
  const { scenarios } = request;
  const passage =
    scenarios.find((it) => it.scenario === scenario) ??
    scenarios.findLast(({ verdict }) => verdict !== 'allow') ??
    scenarios[0];
  return (
    <>
      <RequestCard request={request} />
      {passage ? (
        <PassageCard passage={passage} all={scenarios} />
      ) : (
        <p class="empty">It failed outside admission, so it has no verdict.</p>
      )}
    </>
  );
}
