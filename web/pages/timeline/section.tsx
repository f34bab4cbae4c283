import type { ComponentChildren, FunctionComponent } from 'preact';
import type { History, Question } from '../../../reports/history/types.ts';
import { useFilter, useParams } from '../../data/route.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { HasClusters } from '../../parts/links.tsx';
import { Await } from '../../ui/await.tsx';
import { List } from '../../ui/list.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PAGE_SIZE, Pager, useOffset } from '../../ui/pager.tsx';

/** What the card for one question of the history is given. */
export interface CardProps {
  history: History;
  pager: ComponentChildren;
}

/** One page of the answer to one question, under the filters in the URL. */
export function useHistory(question: Question, size = PAGE_SIZE) {
  const { namespace, at } = useParams();
  const filter = useFilter();
  const paging = { param: `${question}-page`, size } as const;
  const scope = at ? { cluster: filter.cluster, at } : filter;
  const answer = useAnswer('history', { ...scope, namespace, question, limit: size, offset: useOffset(paging) });
  const { totals } = answer.value ?? {};
  const total = Math.max(totals?.[question] ?? 0, (question === 'weakenings' && totals?.possibleWeakenings) || 0);
  return { answer, pager: <Pager {...paging} total={total} /> };
}

export interface SectionProps {
  question: Question;
  Card: FunctionComponent<CardProps>;
  size?: number;
  /** Set when the section before has said what the log cannot show. */
  isSecond?: boolean;
}

export function Section({ question, Card, size, isSecond }: SectionProps) {
  const { answer, pager } = useHistory(question, size);
  return (
    <Await answer={answer} what={`the history’s ${question === 'running' ? 'pods' : question}`}>
      {(history) => (
        <HasClusters value={history.coverage.clusters.length > 1}>
          {!isSecond && history.coverage.caveats.length > 0 && (
            <Notice tone="info" title="What this cannot show">
              <List items={history.coverage.caveats} />
            </Notice>
          )}
          <Card history={history} pager={pager} />
        </HasClusters>
      )}
    </Await>
  );
}
