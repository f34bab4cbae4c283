import type { Weakening } from '../../../reports/history/types.ts';
import { duration, plural } from '../../../reports/text/words.ts';
import { actorText } from '../../parts/actor.ts';
import { NamespaceLink, RequestLink } from '../../parts/links.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Card } from '../../ui/card.tsx';
import { Chips } from '../../ui/chips.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Table } from '../../ui/table.tsx';
import { Text } from '../../ui/text.tsx';
import { Period } from '../../ui/time.tsx';
import { AUTHOR, CONTROLS, FAILS, POD, RAN } from './columns.tsx';
import type { CardProps } from './section.tsx';

export function Weakenings({ history: { weakenings = [], possibleWeakenings = [] }, pager }: CardProps) {
  return (
    <Card title="Weakenings" hint="Every label, policy, webhook or quota that was loosened, newest first.">
      {weakenings.length + possibleWeakenings.length === 0 && <p class="empty">The log shows none in this range.</p>}
      {[...weakenings, ...possibleWeakenings].map((it, n) => (
        <Entry key={n} it={it} isCertain={n < weakenings.length} />
      ))}
      {pager}
    </Card>
  );
}

function Entry({ it, isCertain }: { it: Weakening; isCertain: boolean }) {
  const { object, changes, from, to, seconds, by, restoredBy, admitted, admittedCount } = it;
  return (
    <article class="entry stack">
      <h3>
        <Text>{object}</Text>
        {isCertain ? (
          <Badge
            tone={to ? 'warn' : 'bad'}
          >{`${to ? 'Weakened for' : 'Still weakened after'} ${duration(seconds)}`}</Badge>
        ) : (
          <Badge tone="doubt">Possibly weakened</Badge>
        )}
      </h3>
      <Facts
        facts={{
          Change: <Chips items={changes} />,
          By: (
            <RequestLink of={it}>
              <Text>{by ? actorText(by) : 'not in the log'}</Text>
            </RequestLink>
          ),
          'Restored by': restoredBy && <Text>{actorText(restoredBy)}</Text>,
          When: <Period from={from} to={to} />,
          Namespace: <NamespaceLink of={it} />,
        }}
      />
      {admittedCount > 0 && (
        <p>
          <strong>{plural(admittedCount, 'pod')} got in meanwhile</strong>
          {admittedCount > admitted.length && `, the first ${admitted.length} of them`}
        </p>
      )}
      {admitted.length > 0 && <Table rows={admitted} columns={[POD, FAILS, CONTROLS, AUTHOR, RAN]} />}
    </article>
  );
}
