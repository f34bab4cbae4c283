import type { Overview } from '../../../reports/overview.ts';
import { embedded } from '../../data/file.ts';
import { href, useFilter } from '../../data/route.ts';
import { useAnswer, usePolling } from '../../data/use-answer.ts';
import { BlindSpots } from '../../parts/blind-spots.tsx';
import { ClusterChoice } from '../../parts/cluster-choice.tsx';
import { FindingTable } from '../../parts/finding-table.tsx';
import { HasClusters } from '../../parts/links.tsx';
import { RangeChoice } from '../../parts/range-choice.tsx';
import { ScenarioChoice, useScenario } from '../../parts/scenario-choice.tsx';
import { Await } from '../../ui/await.tsx';
import { Card } from '../../ui/card.tsx';
import { Heading } from '../../ui/heading.tsx';
import { Namespaces } from './namespaces.tsx';
import { NextSteps } from './next-steps.tsx';
import { Readiness } from './readiness.tsx';

export function OverviewPage() {
  const answer = useAnswer('overview', useFilter());
  const { scenarios, coverage } = answer.value ?? {};
  usePolling(scenarios?.some(({ replay }) => replay === 'unfinished') ?? false, 3000, answer.value);
  return (
    <>
      <Heading title="Overview">
        <ScenarioChoice scenarios={scenarios} />
        <ClusterChoice clusters={coverage?.clusters} />
        <RangeChoice />
      </Heading>
      <Await answer={answer} what="the overview">
        {(overview) => <Body overview={overview} />}
      </Await>
    </>
  );
}

function Body({ overview }: { overview: Overview }) {
  const { coverage, scenarios, clusterFindings } = overview;
  const scenario = useScenario(scenarios);
  if (coverage.clusters.length === 0) {
    return (
      <p class="empty">
        Nothing has been read yet. Send audit events to <code>POST /v1/audit/CLUSTER</code> or to a topic that{' '}
        <code>serve</code> reads, or load files with <code>kube-whatif analyze --db</code>.
      </p>
    );
  }
  if (!scenario) {
    return <p class="empty">There is no scenario yet. {!embedded && <a href={href('scenarios')}>Run one</a>}</p>;
  }
  const findings = clusterFindings.filter((it) => it.scenario === scenario.name);
  return (
    <>
      <BlindSpots spots={coverage.blindSpots} />
      <Readiness
        scenario={scenario}
        coverage={coverage}
        onChoose={() => document.getElementById('namespaces')?.scrollIntoView()}
      />
      {scenario.kind === 'levels' && (
        <div class="plan">
          <HasClusters value={coverage.clusters.length > 1}>
            <NextSteps />
          </HasClusters>
        </div>
      )}
      {findings.length > 0 && (
        <Card title="Cluster-scoped objects">
          <FindingTable findings={findings} />
        </Card>
      )}
      <div id="namespaces">
        <Namespaces overview={overview} scenario={scenario} />
      </div>
    </>
  );
}
