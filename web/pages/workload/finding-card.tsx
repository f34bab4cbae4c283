import { grouped, shortUser } from '../../../reports/text/words.ts';
import type { Finding } from '../../../reports/types.ts';
import { remarksOf } from '../../../reports/wording.ts';
import { FindingBadge } from '../../parts/badges.tsx';
import { Causes } from '../../parts/causes.tsx';
import { Card } from '../../ui/card.tsx';
import { Code } from '../../ui/code.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Fold } from '../../ui/fold.tsx';
import { Text } from '../../ui/text.tsx';
import { Period } from '../../ui/time.tsx';
import { sentence } from '../../ui/words.ts';

const OUTLOOKS: Record<Finding['status'], string> = {
  failing: 'It would be refused as it stands',
  'one-off': 'It is over, but would be refused if it were run again',
  fixed: 'It failed once and passes now',
  removed: 'It no longer exists',
};

function outlookOf({ action, brokenToday, status }: Finding): string {
  if (action !== 'deny') return 'This result refuses nothing';
  if (!brokenToday) return OUTLOOKS[status];
  return `The real cluster ${status === 'failing' ? 'refuses it already' : 'refused it too'}, so the change is not to blame`;
}

export function FindingCard({ finding }: { finding: Finding }) {
  const { plugin, author, injectedBy, requests, pods, firstSeen, lastSeen, causes, message } = finding;
  return (
    <Card
      title={
        <>
          {plugin} <FindingBadge of={finding} />
        </>
      }
      hint={<Text>{[outlookOf(finding), ...remarksOf(finding)].map(sentence).join(' ')}</Text>}
    >
      <Facts
        facts={{
          'Last changed by': author && !finding.templatePasses && <Text>{shortUser(author)}</Text>,
          'Injected by': injectedBy && <Text>{injectedBy}</Text>,
          Requests: requests > 0 && grouped(requests),
          Pods: pods > 0 && grouped(pods),
          Seen: firstSeen && <Period from={firstSeen} to={lastSeen} />,
        }}
      />
      <Causes causes={causes} />
      <Fold title="The API server’s words">
        <Code text={message} />
      </Fold>
    </Card>
  );
}
