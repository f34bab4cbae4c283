import { useContext } from 'preact/hooks';
import { groupBy } from '../../../reports/collections.ts';
import type { Plan } from '../../../reports/plan/types.ts';
import { plural } from '../../../reports/text/words.ts';
import { Level } from '../../parts/level.tsx';
import { HasClusters } from '../../parts/links.tsx';
import { NamespaceLinks } from '../../parts/namespace-links.tsx';
import { RareJobs } from '../../parts/rare-jobs.tsx';
import { Card } from '../../ui/card.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Commands, scriptOf } from './commands.tsx';

/** The labels that the plan can set without a change to any workload. */
export function Labels({ plan }: { plan: Plan }) {
  const changed = plan.namespaces.filter(({ command }) => command);
  const byGain = groupBy(changed, ({ current, planned }) => (planned === current ? 'warn' : planned));
  const hasClusters = useContext(HasClusters);
  return (
    <Card
      title="Label today"
      hint="Each namespace at its strictest safe level."
      tools={changed.length > 0 && !hasClusters && <CopyButton text={scriptOf(changed)} what="commands" isNamed />}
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
      <Commands changed={changed} hasClusters={hasClusters} />
      <RareJobs jobs={plan.rareJobs} />
    </Card>
  );
}
