import type { History } from '../../../reports/history/types.ts';
import { embedded } from '../../data/file.ts';
import { href, useFilter, useParams } from '../../data/route.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { ClusterChoice } from '../../parts/cluster-choice.tsx';
import { NamespaceField } from '../../parts/namespace-field.tsx';
import { RangeChoice } from '../../parts/range-choice.tsx';
import { Await } from '../../ui/await.tsx';
import { Heading } from '../../ui/heading.tsx';
import { List } from '../../ui/list.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PAGE_SIZE, useOffset } from '../../ui/pager.tsx';
import { TimeField } from '../../ui/time-field.tsx';
import { Exemptions } from './exemptions.tsx';
import { Fixed } from './fixed.tsx';
import { Lanes } from './lanes.tsx';
import { Running } from './running.tsx';
import { Trend } from './trend.tsx';
import { Violations } from './violations.tsx';
import { Weakenings } from './weakenings.tsx';

/** Each view asks its own questions, and draws a card for each. */
const VIEWS = [
  { name: undefined, title: 'Levels and weakenings', question: ['weakenings', 'levels'], cards: [Weakenings, Lanes] },
  { name: 'violations', title: 'Violations', question: ['trend', 'violations'], cards: [Trend, Violations] },
  { name: 'running', title: 'Running', question: ['running'], cards: [Running] },
  { name: 'exemptions', title: 'Exemptions', question: ['exemptions'], cards: [Exemptions] },
  { name: 'fixes', title: 'Time to fix', question: ['fixes'], cards: [Fixed] },
] as const;

export function TimelinePage() {
  const { namespace, cluster, at, view: asked } = useParams();
  const view = VIEWS.find(({ name }) => name === asked) ?? VIEWS[0];
  const filter = useFilter();
  const paging = { limit: PAGE_SIZE, offset: useOffset() };
  const answer = useAnswer('history', {
    ...(at ? { cluster, at } : filter),
    namespace,
    question: view.question,
    ...paging,
  });
  return (
    <>
      <Heading title="Timeline">
        {!embedded && <NamespaceField />}
        <ClusterChoice clusters={answer.value?.coverage.clusters} />
        {view.name === 'running' && !embedded && <TimeField label="At (UTC)" param="at" />}
        {!at && <RangeChoice />}
      </Heading>
      <nav class="tabs" aria-label="Questions">
        {VIEWS.map(({ name, title }) => (
          <a
            key={title}
            href={href('timeline', { cluster, namespace, view: name })}
            aria-current={name === view.name ? 'page' : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      <Await answer={answer} what="this part of the history">
        {(history) => (
          <>
            <Caveats history={history} />
            {view.cards.map((Card, n) => (
              <Card key={`${view.title}${n}`} history={history} />
            ))}
          </>
        )}
      </Await>
    </>
  );
}

function Caveats({ history: { coverage } }: { history: History }) {
  if (coverage.caveats.length === 0) return null;
  return (
    <Notice tone="info" title="What this cannot show">
      <List items={coverage.caveats} />
    </Notice>
  );
}
