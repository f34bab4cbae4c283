import type { NamespaceReport, Report } from '../../../reports/types.ts';
import { embedded } from '../../data/file.ts';
import { href, useFilter, useParams } from '../../data/route.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { StateBadge } from '../../parts/badges.tsx';
import { BlindSpots } from '../../parts/blind-spots.tsx';
import { FindingTable } from '../../parts/finding-table.tsx';
import { Level } from '../../parts/level.tsx';
import { RangeChoice } from '../../parts/range-choice.tsx';
import { ScenarioChoice, useScenario } from '../../parts/scenario-choice.tsx';
import { Await } from '../../ui/await.tsx';
import { Card } from '../../ui/card.tsx';
import { Chips } from '../../ui/chips.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Heading } from '../../ui/heading.tsx';
import { Text } from '../../ui/text.tsx';
import { NotFound } from '../not-found.tsx';
import { NextStep } from './next-step.tsx';
import { Weakened } from './weakened.tsx';

export function NamespacePage() {
  const { namespace } = useParams();
  return namespace ? <Page namespace={namespace} /> : <NotFound />;
}

function Page({ namespace }: { namespace: string }) {
  const answer = useAnswer('report', { ...useFilter(), namespace });
  return (
    <>
      <Heading title={namespace} trail={[['Overview', href('')]]}>
        <ScenarioChoice scenarios={answer.value?.scenarios} />
        <RangeChoice />
      </Heading>
      <Await answer={answer} what="the namespace">
        {(report) =>
          report.namespaces[0] ? (
            <Body report={report} it={report.namespaces[0]} />
          ) : (
            <p class="empty">No input shows this namespace.</p>
          )
        }
      </Await>
    </>
  );
}

function Body({ report, it }: { report: Report; it: NamespaceReport }) {
  const scenario = useScenario(report.scenarios);
  const standing = scenario && it.scenarios[scenario.name];
  const place = { cluster: it.cluster, namespace: it.name };
  const findings = [...report.findings, ...report.advisories].filter(
    (finding) => finding.scenario === scenario?.name && finding.cluster === it.cluster,
  );
  const labels = Object.entries(it.labels ?? {}).filter(([key]) => key !== 'kubernetes.io/metadata.name');
  const requests = (verdict: string, count = 0) =>
    count > 0 && <a href={href('requests', { ...place, scenario: scenario?.name, verdict })}>{count}</a>;
  return (
    <>
      <BlindSpots spots={report.coverage.blindSpots} />
      <div class="card">
        <Facts
          facts={{
            State: standing && <StateBadge of={standing.state} />,
            Enforces: <Level of={it.enforce} version={it.enforceVersion} />,
            'Safe at': <Level of={it.safeLevel} />,
            'Denied requests': requests('deny', standing?.denied),
            'Unknown requests': requests('unknown', standing?.unknown),
            Cluster: <Text>{it.cluster}</Text>,
            'See also': (
              <span class="links">
                {!embedded && <a href={href('timeline', place)}>Timeline</a>}
                <a href={href('quota', place)}>Quota use</a>
              </span>
            ),
          }}
        />
        {labels.length > 0 && <Facts facts={{ Labels: <Chips items={labels.map((label) => label.join('='))} /> }} />}
      </div>
      <Card title="Findings" hint={findings.length > 0 && 'Open a workload for its fix.'}>
        <FindingTable
          findings={findings}
          empty={
            standing?.state === 'unknown'
              ? 'Nothing is known to fail, but evidence is missing.'
              : 'This scenario denies nothing here.'
          }
        />
      </Card>
      {scenario?.kind === 'levels' && !it.deleted && <NextStep place={place} />}
      <Weakened />
    </>
  );
}
