import { sum } from '../../../reports/collections.ts';
import { duration, grouped, plural } from '../../../reports/text/words.ts';
import type { Coverage, ScenarioReport, State } from '../../../reports/types.ts';
import { SHOWN_STATES } from '../../../reports/wording.ts';
import { href, setParams, useParams } from '../../data/route.ts';
import { STATES } from '../../parts/badges.tsx';
import { Text } from '../../ui/text.tsx';
import { capital } from '../../ui/words.ts';

const MEANINGS = {
  ready: 'Nothing would be refused',
  enforcing: 'Already at this level',
  'one-offs': 'Only past one-off pods fail',
  blocked: 'A workload would be refused',
  unknown: 'Evidence is missing',
} satisfies Partial<Record<State, string>>;

interface Props {
  scenario: ScenarioReport;
  coverage: Coverage;
  onChoose(): void;
}

/** The answer in one sentence, one bar and a tile for each state. The tiles filter the list of namespaces. */
export function Readiness({ scenario, coverage, onChoose }: Props) {
  const { state: chosen } = useParams();
  const { states, kind, newlyDenied, newlyAllowed } = scenario;
  const shown = SHOWN_STATES.filter((state) => state !== 'enforcing' || kind === 'levels');
  const seconds = (Date.parse(coverage.to ?? '') - Date.parse(coverage.from ?? '')) / 1000;
  function choose(state: State): void {
    setParams({ state: state === chosen ? undefined : state });
    if (state !== chosen) onChoose();
  }
  return (
    <section class="card readiness" aria-label="Readiness">
      <div>
        <h2>
          <Text>{headlineOf(scenario, coverage.blindSpots.length === 0)}</Text>
        </h2>
        <p class="muted">
          {seconds >= 0 ? (
            <>
              <a href={href('requests', { scenario: scenario.name })}>{plural(newlyDenied, 'request')}</a> that
              succeeded would have been denied{newlyAllowed > 0 && `, and ${grouped(newlyAllowed)} that failed allowed`}
              . Based on{' '}
              <a href={href('coverage')}>
                {duration(seconds)} of history, {plural(coverage.events, 'event')}
              </a>
              .
            </>
          ) : (
            'Based on the state alone, with no audit log.'
          )}
        </p>
      </div>
      <div class="bar" aria-hidden="true">
        {shown.map(
          (state) =>
            states[state] > 0 && <i key={state} class={STATES[state][0]} style={{ flexGrow: states[state] }} />,
        )}
      </div>
      <div class="tiles">
        {shown.map((state) => (
          <button
            key={state}
            type="button"
            class={`tile ${states[state] > 0 ? STATES[state][0] : 'plain'}`}
            aria-pressed={state === chosen}
            onClick={() => choose(state)}
          >
            <b>{grouped(states[state])}</b> <span class="label">{STATES[state][1]}</span>{' '}
            <span class="muted">{MEANINGS[state]}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

function headlineOf({ name, kind, level, states, replay }: ScenarioReport, isCertain: boolean): string {
  if (replay === 'unfinished') return `The replay of ${name} has not finished`;
  const all = plural(
    sum(SHOWN_STATES, (state) => states[state]),
    'namespace',
  );
  const count = states.ready + states.enforcing;
  const passing = `${grouped(count)} of ${all}`;
  if (kind === 'levels' && level) return `${passing} ${isCertain ? 'can' : 'may be able to'} enforce ${capital(level)}`;
  return `${passing} ${kind === 'as-is' ? 'replay without a new denial' : `${isCertain ? 'would see' : 'may see'} no new denial under ${name}`}`;
}
