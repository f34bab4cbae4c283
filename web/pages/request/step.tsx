import type { ChainStep, Lookup } from '../../../reports/explain/types.ts';
import { plural } from '../../../reports/text/words.ts';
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

/** One line, which opens to what the plugin read and changed. A step that did not pass starts open. */
export function Step({ step, isAgain }: { step: ChainStep; isAgain: boolean }) {
  const { plugin, basis, outcome, message, lookups, changes } = step;
  const notes = [
    lookups.length > 0 && plural(lookups.length, 'lookup'),
    changes.length > 0 && plural(changes.length, 'change'),
    basis === 'evaluated' && 'evaluated anew',
  ];
  const line = (
    <>
      <strong>{plugin}</strong>{' '}
      <span class="outcome">{isAgain && outcome === 'passed' ? 'passed again' : outcome}</span>{' '}
      <span class="muted">{notes.filter(Boolean).join(', ')}</span>
    </>
  );
  if (!message && lookups.length + changes.length === 0) return <li class={TONES[outcome]}>{line}</li>;
  return (
    <li class={TONES[outcome]}>
      <details open={outcome !== 'passed'}>
        <summary>{line}</summary>
        <div class="stack">
          {lookups.map((lookup, n) => (
            <Read key={n} lookup={lookup} />
          ))}
          <Changes changes={changes} />
          {message && <Code text={message} />}
        </div>
      </details>
    </li>
  );
}

function Read({ lookup: { resource, name, source, content } }: { lookup: Lookup }) {
  const title = <Text>{`Read ${resource}${name ? `/${name}` : ''}: ${SOURCES[source]}`}</Text>;
  if (content === undefined) return <p class="muted">{title}</p>;
  return (
    <Fold title={title}>
      <Code text={JSON.stringify(content, null, 2)} />
    </Fold>
  );
}
