import { Fragment } from 'preact';
import type { Finding, ScenarioReport } from '../../../reports/types.ts';
import { POD_SECURITY } from '../../../reports/wording.ts';
import { href, useFilter, useParams } from '../../data/route.ts';
import { type Answer, useAnswer } from '../../data/use-answer.ts';
import { namespaceHref } from '../../parts/links.tsx';
import { RangeChoice } from '../../parts/range-choice.tsx';
import { ScenarioChoice, useScenario } from '../../parts/scenario-choice.tsx';
import { VerdictTable } from '../../parts/verdict-table.tsx';
import { Await } from '../../ui/await.tsx';
import { Card } from '../../ui/card.tsx';
import { Heading } from '../../ui/heading.tsx';
import { FindingCard } from './finding-card.tsx';
import { FixCard } from './fix-card.tsx';

interface Found {
  readonly scenarios: readonly ScenarioReport[];
  readonly findings: readonly Finding[];
}

/** No namespace holds a cluster-scoped object, so its findings come with the overview. */
function useFindings(namespace: string | undefined): Answer<Found> {
  const { value, error } = useAnswer(namespace ? 'report' : 'overview', { ...useFilter(), namespace });
  if (!value) return { error };
  const findings = 'findings' in value ? [...value.findings, ...value.advisories] : value.clusterFindings;
  return { value: { scenarios: value.scenarios, findings } };
}

export function WorkloadPage() {
  const { cluster = '', namespace, workload = '' } = useParams();
  const filter = useFilter();
  const answer = useFindings(namespace);
  const scenario = useScenario(answer.value?.scenarios)?.name;
  const isOwn = (it: Finding) =>
    it.workload === workload && it.scenario === scenario && it.cluster === (cluster || it.cluster);
  const own = answer.value?.findings.filter(isOwn) ?? [];
  const patchable = own.find(({ plugin, status, debug }) => plugin === POD_SECURITY && status === 'failing' && !debug);
  const parent = namespace ? [[namespace, namespaceHref({ cluster, namespace })] as const] : [];
  return (
    <>
      <Heading title={workload} trail={[['Overview', href('')], ...parent]}>
        <ScenarioChoice scenarios={answer.value?.scenarios} />
        <RangeChoice />
      </Heading>
      <Await answer={answer} what="the workload">
        {() => (
          <>
            {own.length === 0 && <p class="empty">This scenario has no finding on it.</p>}
            {own.map((finding, n) => (
              <Fragment key={n}>
                <FindingCard finding={finding} />
                {finding === patchable && <FixCard finding={finding} />}
              </Fragment>
            ))}
            {own.some(({ requests, action }) => requests > 0 && action === 'deny') && (
              <Card title="Denied requests" hint="Open one to follow it through the admission chain.">
                <VerdictTable query={{ ...filter, namespace, workload, scenario, verdict: 'deny' }} />
              </Card>
            )}
          </>
        )}
      </Await>
    </>
  );
}
