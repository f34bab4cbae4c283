import { useLayoutEffect } from 'preact/hooks';
import type { ScenarioStatus } from '../../data/questions.ts';
import { href } from '../../data/route.ts';
import { putScenario } from '../../data/scenarios.ts';
import { Card } from '../../ui/card.tsx';
import { draft } from './draft.ts';
import { faultOf, Refusal } from './refusal.tsx';
import { STARTERS } from './starters.ts';
import { useAction } from './use-action.ts';
import { YamlField } from './yaml-field.tsx';

export function Editor({ scenarios = [] }: { scenarios: readonly ScenarioStatus[] | undefined }) {
  const { name, text } = draft.use();
  const { run, error, isBusy, isDone, retry, dismiss } = useAction();
  useLayoutEffect(dismiss, [name, text]);
  const namesake = scenarios.find((it) => it.name === name);
  function onSubmit(event: Event): void {
    event.preventDefault();
    if (!isBusy) run(() => putScenario(name, text));
  }
  return (
    <Card
      title="Try a change"
      hint="A Scenario, the manifests that you would apply, or both. Nothing touches a cluster."
    >
      <div class="tools">
        <span class="muted">Start from</span>
        {Object.entries(STARTERS).map(([name, text]) => (
          <button key={name} type="button" class="small" onClick={() => draft.set({ name, text })}>
            {name}
          </button>
        ))}
      </div>
      <form class="stack" onSubmit={onSubmit}>
        <YamlField
          label="Scenario YAML"
          text={text}
          faultyLine={faultOf(error).line}
          onInput={(text) => draft.set({ name, text })}
        />
        <div class="tools">
          <label class="field">
            <span>Name</span>
            <input
              type="text"
              required
              pattern="\w[\w.:\-]{0,99}"
              title="Letters, digits and . : - _"
              spellcheck={false}
              value={name}
              onInput={({ currentTarget }) => draft.set({ name: currentTarget.value, text })}
            />
          </label>
          <button type="submit" class="primary" aria-disabled={isBusy}>
            Run replay
          </button>
          <span class="muted" role="status">
            {isDone ? <Outcome status={namesake} /> : namesake && 'It replaces the scenario of this name.'}
          </span>
        </div>
      </form>
      {error && <Refusal error={error} onSignIn={retry} />}
    </Card>
  );
}

function Outcome({ status }: { status: ScenarioStatus | undefined }) {
  if (status?.state === 'live') return <a href={href('', { scenario: status.name })}>See the result</a>;
  return <>Replaying: {Math.floor(100 * (status?.progress ?? 0))}%</>;
}
