import type { ScenarioReport } from '../../reports/types.ts';
import { useParams } from '../data/route.ts';
import { Choice } from '../ui/choice.tsx';

type Scenarios = readonly ScenarioReport[];

/** The one in the URL, or else the one that a reader most likely came for. */
export function useScenario(scenarios: Scenarios = []): ScenarioReport | undefined {
  const { scenario } = useParams();
  return (
    scenarios.find(({ name }) => name === scenario) ??
    scenarios.find(({ kind, level }) => kind === 'levels' && level === 'restricted') ??
    scenarios.findLast(({ kind }) => kind !== 'as-is') ??
    scenarios[0]
  );
}

export function ScenarioChoice({ scenarios = [] }: { scenarios: Scenarios | undefined }) {
  const chosen = useScenario(scenarios);
  if (!chosen) return null;
  return (
    <Choice label="Scenario" param="scenario" options={scenarios.map(({ name }) => name)} fallback={chosen.name} />
  );
}
