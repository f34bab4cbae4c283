import { type Params, setParams, useParams } from '../data/route.ts';
import { useAnswer } from '../data/use-answer.ts';
import { Await } from '../ui/await.tsx';
import { Table } from '../ui/table.tsx';
import { Text } from '../ui/text.tsx';
import { Time } from '../ui/time.tsx';
import { actorText } from './actor.ts';
import { VerdictBadge } from './badges.tsx';
import { RequestLink } from './links.tsx';

const PAGE_SIZE = 25;
const REALLY = { allow: 'allowed', deny: 'denied' };

export function VerdictTable({ query }: { query: Params }) {
  const { cursor } = useParams();
  const answer = useAnswer('verdicts', { ...query, cursor, limit: PAGE_SIZE });
  return (
    <Await answer={answer} what="single requests">
      {({ items, next }) => (
        <>
          <Table
            rows={items}
            empty="No request in this range matches."
            columns={[
              { title: 'Time (UTC)', cell: ({ time }) => <Time at={time} /> },
              {
                title: 'Request',
                cell: (line) => (
                  <>
                    <RequestLink of={line}>
                      <Text>{`${line.operation} ${[line.resource, line.name, line.subresource].filter(Boolean).join('/')}`}</Text>
                    </RequestLink>
                    <p class="muted">
                      <Text>
                        {[!query.namespace && line.namespace, line.dryRun && 'dry run', line.reason]
                          .filter(Boolean)
                          .join(' · ')}
                      </Text>
                    </p>
                  </>
                ),
              },
              { title: 'Sent by', cell: (line) => <Text>{actorText(line)}</Text> },
              {
                title: 'Really',
                cell: ({ actual }) => <span class="muted">{actual ? REALLY[actual] : 'not recorded'}</span>,
              },
              { title: 'What if', cell: ({ verdict }) => <VerdictBadge of={verdict} /> },
            ]}
          />
          {(cursor || next) && (
            <div class="pager">
              <button type="button" aria-disabled={!cursor} onClick={() => setParams({})}>
                First
              </button>
              <button type="button" aria-disabled={!next} onClick={() => next && setParams({ cursor: next })}>
                Next
              </button>
            </div>
          )}
        </>
      )}
    </Await>
  );
}
