import type { ChainStep, Lookup } from '../../../reports/explain/types.ts';
import { Code } from '../../ui/code.tsx';
import { Fold } from '../../ui/fold.tsx';
import { Text } from '../../ui/text.tsx';
import { Changes } from './changes.tsx';

const TONES = { passed: 'good', denied: 'bad', unknown: 'doubt' };

const SOURCES: Record<Lookup['source'], string> = {
  log: 'from the log',
  dump: 'from the state dump',
  scenario: 'from the scenario',
  absent: 'there is none',
  unknown: 'no input shows it',
};

export function Step({ step: { plugin, phase, basis, outcome, message, lookups, changes } }: { step: ChainStep }) {
  return (
    <li class={TONES[outcome]}>
      <p>
        <strong>{plugin}</strong> <span class="outcome">{outcome}</span>{' '}
        <span class="muted">
          {phase === 'mutate' ? 'mutating' : 'validating'}
          {basis === 'recorded' && ', as it really did'}
        </span>
      </p>
      {lookups.map(({ resource, name, source, content }, n) => {
        const title = <Text>{`Read ${resource}${name ? `/${name}` : ''}: ${SOURCES[source]}`}</Text>;
        return content === undefined ? (
          <p key={n} class="muted">
            {title}
          </p>
        ) : (
          <Fold key={n} title={title}>
            <Code text={JSON.stringify(content, null, 2)} />
          </Fold>
        );
      })}
      <Changes changes={changes} />
      {message && <Code text={message} />}
    </li>
  );
}
