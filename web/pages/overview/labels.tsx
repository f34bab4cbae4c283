import { groupBy } from '../../../reports/collections.ts';
import type { NamespacePlan, Plan } from '../../../reports/plan/types.ts';
import { comment } from '../../../reports/text/shell.ts';
import { plural } from '../../../reports/text/words.ts';
import { Level } from '../../parts/level.tsx';
import { NamespaceLinks } from '../../parts/namespace-links.tsx';
import { RareJobs } from '../../parts/rare-jobs.tsx';
import { Card } from '../../ui/card.tsx';
import { Code } from '../../ui/code.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Fold } from '../../ui/fold.tsx';

/** The labels that the plan can set without a change to any workload. */
export function Labels({ plan }: { plan: Plan }) {
  const changed = plan.namespaces.filter(({ command }) => command);
  const byGain = groupBy(changed, ({ current, planned }) => (planned === current ? 'warn' : planned));
  const script = scriptOf(changed);
  return (
    <Card
      title="Label today"
      hint="Each namespace at its strictest safe level."
      tools={changed.length > 0 && <CopyButton text={script} what="commands" isNamed />}
    >
      {changed.length === 0 && <p class="empty">No label can be raised yet.</p>}
      <ul class="rows">
        {(['restricted', 'baseline', 'warn'] as const).map((gain) => {
          const members = byGain.get(gain)?.map(({ cluster, name }) => ({ cluster, namespace: name }));
          return (
            members && (
              <li key={gain}>
                <div>
                  <strong>
                    {gain === 'warn' ? (
                      'Warn and audit only'
                    ) : (
                      <>
                        Enforce <Level of={gain} />
                      </>
                    )}
                  </strong>
                  <NamespaceLinks places={members} />
                </div>
                <span class="muted count">{plural(members.length, 'namespace')}</span>
              </li>
            )
          );
        })}
      </ul>
      {changed.length > 0 && (
        <Fold title={plural(changed.length, 'kubectl command')}>
          <Code text={script} mostLines={40} />
        </Fold>
      )}
      <RareJobs jobs={plan.rareJobs} />
    </Card>
  );
}

function scriptOf(changed: readonly NamespacePlan[]): string {
  const byCluster = groupBy(changed, ({ cluster }) => cluster);
  return [...byCluster]
    .flatMap(([cluster, members]) => [
      ...(byCluster.size > 1 ? [comment(`cluster ${cluster}`)] : []),
      ...members.map(({ command }) => command),
    ])
    .join('\n');
}
