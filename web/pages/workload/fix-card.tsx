import type { Owner } from '../../../processors/fixes/types.ts';
import type { Fix } from '../../../reports/plan/types.ts';
import type { Finding } from '../../../reports/types.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { RiskBadge } from '../../parts/badges.tsx';
import { Await } from '../../ui/await.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Card } from '../../ui/card.tsx';
import { Code } from '../../ui/code.tsx';
import { List } from '../../ui/list.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Text } from '../../ui/text.tsx';

const HOMES: Record<Owner['kind'], (name: string) => string> = {
  operator: (name) => `Make the change in ${name}: its operator would undo a patch`,
  helm: (name) => `Make the change in the Helm release ${name}: its next upgrade would undo a patch`,
  static: () => 'Make the change in the static pod’s manifest, on each node',
  manifest: (name) => `Make the change in the manifest of ${name}: it cannot be patched in place`,
};

export function FixCard({ finding: { scenario, cluster, namespace, workload } }: { finding: Finding }) {
  const answer = useAnswer('fixes', { scenario, cluster, namespace });
  const fix = answer.value?.fixes.find((it) => it.workload === workload);
  return (
    <Card
      title={<>The fix {fix?.verified && <Badge tone="good">Verified by replay</Badge>}</>}
      hint={fix?.verified && `With every step applied, its next pod is admitted at ${fix.level}.`}
    >
      <Await answer={answer} what="the fix">
        {() => (fix ? <Steps fix={fix} /> : <p class="empty">No patch was worked out for it.</p>)}
      </Await>
    </Card>
  );
}

function Steps({ fix: { steps, injector, owner, role, remaining, exemption } }: { fix: Fix }) {
  return (
    <>
      {role && (
        <Notice
          tone="info"
          title={`It is a ${role}: it needs this access to do its job, so a patch may stop it working`}
        />
      )}
      {injector && (
        <Notice
          tone="warn"
          title={
            <Text>{`Make the change in ${injector}: what it injects fails, whatever is done to the template`}</Text>
          }
        />
      )}
      {owner && <Notice tone="info" title={<Text>{HOMES[owner.kind](owner.name)}</Text>} />}
      {steps.map(({ risk, changes, command, patch }, n) => (
        <div key={risk} class="stack">
          <h3>
            Step {n + 1} <RiskBadge of={risk} />
          </h3>
          <List items={changes} />
          <Code text={command ?? JSON.stringify(patch, null, 2)} what={`step ${n + 1}`} />
        </div>
      ))}
      {remaining.length > 0 && (
        <div class="stack">
          <h3>No patch mends this</h3>
          <List items={remaining} />
        </div>
      )}
      {exemption && (
        <div class="stack">
          <h3>Or exempt it</h3>
          <p class="muted">
            The narrowest entry in the PodSecurityConfiguration with which replay admitted its next pod.
          </p>
          <Code text={`exemptions:\n  ${exemption.kind}: ${JSON.stringify(exemption.values)}\n`} what="the exemption" />
        </div>
      )}
    </>
  );
}
