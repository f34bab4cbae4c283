import type { Overview } from '../../../reports/overview.ts';
import { grouped } from '../../../reports/text/words.ts';
import { useFilter } from '../../data/route.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { BlindSpots } from '../../parts/blind-spots.tsx';
import { ClusterChoice } from '../../parts/cluster-choice.tsx';
import { RangeChoice } from '../../parts/range-choice.tsx';
import { Await } from '../../ui/await.tsx';
import { Card } from '../../ui/card.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Heading } from '../../ui/heading.tsx';
import { List } from '../../ui/list.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Clusters } from './clusters.tsx';
import { FidelityCard } from './fidelity-card.tsx';
import { Unjudged } from './unjudged.tsx';

export function CoveragePage() {
  const answer = useAnswer('overview', useFilter());
  return (
    <>
      <Heading title="Coverage">
        <ClusterChoice clusters={answer.value?.coverage.clusters} />
        <RangeChoice />
      </Heading>
      <Await answer={answer} what="the coverage">
        {(overview) => <Body overview={overview} />}
      </Await>
    </>
  );
}

function Body({ overview: { coverage, fidelity } }: { overview: Overview }) {
  const { blindSpots, events, reads, judged, failed, clusters, assumptions } = coverage;
  return (
    <>
      <BlindSpots spots={blindSpots} />
      {blindSpots.length === 0 && <Notice tone="good" title="No blind spot was found in the input" />}
      <Card title="What was read">
        <Facts
          isLarge
          facts={{
            Events: grouped(events),
            'Writes judged': grouped(judged),
            'Writes that failed outside admission': grouped(failed),
            'Reads, which need no verdict': grouped(reads),
          }}
        />
        <Clusters clusters={clusters} />
      </Card>
      <Unjudged coverage={coverage} />
      {assumptions.length > 0 && (
        <Card title="Assumptions">
          <List items={assumptions} />
        </Card>
      )}
      <FidelityCard fidelity={fidelity} />
    </>
  );
}
