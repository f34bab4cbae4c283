import { cell } from '../../data/cell.ts';
import { Card } from '../../ui/card.tsx';
import { faultOf, Refusal } from './refusal.tsx';
import { STARTERS } from './starters.ts';
import { useChange } from './use-change.ts';
import { YamlField } from './yaml-field.tsx';

/** Outlives the page, so that one can look at a result and come back to edit. */
const draft = cell({ name: 'pin-restricted', text: STARTERS['pin-restricted'] });

export function Editor({ taken }: { taken: readonly string[] }) {
  const { name, text } = draft.use();
  const { change, error, isBusy, done, dismiss } = useChange();
  function edit(changes: { name?: string; text?: string }): void {
    draft.set({ name, text, ...changes });
    dismiss();
  }
  function onSubmit(event: Event): void {
    event.preventDefault();
    if (!isBusy) void change(name, text);
  }
  return (
    <Card
      title="Try a change"
      hint="A Scenario, the manifests that you would apply, or both. Nothing touches a cluster."
    >
      <div class="tools">
        <span class="muted">Start from</span>
        {Object.entries(STARTERS).map(([name, text]) => (
          <button key={name} type="button" class="small" onClick={() => edit({ name, text })}>
            {name}
          </button>
        ))}
      </div>
      <form class="stack" onSubmit={onSubmit}>
        <YamlField
          label="Scenario YAML"
          text={text}
          faultyLine={faultOf(error).line}
          onInput={(text) => edit({ text })}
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
              onInput={({ currentTarget }) => edit({ name: currentTarget.value })}
            />
          </label>
          <button type="submit" class="primary" aria-disabled={isBusy}>
            Run replay
          </button>
          <span class="muted" role="status">
            {done ? `Accepted ${done}.` : taken.includes(name) && 'It replaces the scenario of this name.'}
          </span>
        </div>
      </form>
      {error && <Refusal error={error} onSignIn={() => change(name, text)} />}
    </Card>
  );
}
