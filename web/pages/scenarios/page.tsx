import { useEffect } from 'preact/hooks';
import { embedded } from '../../data/file.ts';
import type { ScenarioStatus } from '../../data/questions.ts';
import { forget, useAnswer, usePolling } from '../../data/use-answer.ts';
import { Await } from '../../ui/await.tsx';
import { Heading } from '../../ui/heading.tsx';
import { ServiceOnly } from '../../ui/service-only.tsx';
import { Compare } from './compare.tsx';
import { Editor } from './editor.tsx';
import { ScenarioList } from './scenario-list.tsx';

export function ScenariosPage() {
  return (
    <>
      <Heading title="Scenarios" />
      {embedded ? <ServiceOnly what="the history to run a scenario on" /> : <Workbench />}
    </>
  );
}

const namesIn = (state: ScenarioStatus['state'], items: readonly ScenarioStatus[] = []) =>
  items.filter((it) => it.state === state).map(({ name }) => name);

function Workbench() {
  const answer = useAnswer('scenarios');
  const isReplaying = namesIn('replaying', answer.value?.items).length > 0;
  const live = namesIn('live', answer.value?.items);
  usePolling(isReplaying, 400, answer.value);
  useEffect(() => (isReplaying ? forget : undefined), [isReplaying]);
  return (
    <>
      <div class="columns workbench">
        <Editor scenarios={answer.value?.items} />
        <Await answer={answer} what="the scenarios">
          {({ items }) => <ScenarioList items={items} />}
        </Await>
      </div>
      {live.length > 1 && !isReplaying && <Compare names={live} />}
    </>
  );
}
