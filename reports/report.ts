import { getOwn } from '../kube/json.ts';
import { compareNames } from '../kube/names.ts';
import type { Filter } from '../store/queries.ts';
import type { Store } from '../store/store.ts';
import { type Assessment, assess } from './assessment.ts';
import { notAmong } from './check-filter.ts';
import { groupBy, sum, unique } from './collections.ts';
import { coverageOf } from './coverage.ts';
import { fidelityOf } from './fidelity.ts';
import { countStates, safeLevelOf, standingOf } from './standing.ts';
import { replayOf, surveyOf, type Tried } from './survey.ts';
import type { Counts, NamespaceReport, Report, ScenarioReport } from './types.ts';

export interface ReportQuery extends Filter {
  /** A namespace label, such as `team`. */
  readonly groupBy?: string;
}

/** @throws {InputError} when the query names something that is not there. */
export function buildReport(store: Store, query: ReportQuery): Report {
  const survey = surveyOf(store, query);
  const assessments = assess(store, survey);
  const places = assessments.map((it) => namespaceOf(it, survey.tried, query.groupBy));
  const namespaces = places.filter(({ name }) => name !== '');
  const byScenario = groupBy(
    assessments.flatMap(({ findings }) => findings),
    ({ scenario }) => scenario,
  );
  const found = survey.tried.flatMap(({ scenario }) => byScenario.get(scenario.name) ?? []);
  const scenarios = survey.tried.map((tried) => scenarioOf(tried, places));
  return {
    coverage: coverageOf(store, survey),
    scenarios,
    namespaces,
    findings: found.filter(({ action }) => action === 'deny'),
    advisories: found.filter(({ action }) => action !== 'deny'),
    untested: survey.tried.flatMap(({ untested }) => untested),
    fidelity: fidelityOf(store, survey),
    grouping: groupingOf(query, namespaces, scenarios),
  };
}

function namespaceOf(assessment: Assessment, tried: readonly Tried[], label: string | undefined): NamespaceReport {
  const { place, enforced, findings } = assessment;
  const { labels, createdAt, deleted } = place.real;
  return {
    cluster: place.cluster,
    name: place.name,
    ...enforced,
    safeLevel: safeLevelOf(place, tried, findings),
    labels,
    createdAt,
    deleted,
    group: label === undefined ? undefined : (getOwn(labels, label) ?? ''),
    scenarios: Object.fromEntries(tried.map((it) => [it.scenario.name, standingOf(place, it, enforced, findings)])),
  };
}

const statesUnder = (scenario: string, namespaces: readonly NamespaceReport[]) =>
  countStates(namespaces.map(({ name, scenarios }) => (name ? scenarios[scenario]?.state : undefined)));

function scenarioOf(tried: Tried, places: readonly NamespaceReport[]): ScenarioReport {
  const { name, verifies, podSecurity } = tried.scenario;
  const total = (field: keyof Counts) => sum(places, ({ scenarios }) => scenarios[name]?.[field] ?? 0);
  return {
    name,
    kind: verifies ? 'as-is' : podSecurity && tried.isPure ? 'levels' : 'change',
    level: podSecurity?.enforce,
    version: podSecurity?.version,
    replay: replayOf(tried),
    denied: total('denied'),
    newlyDenied: total('newlyDenied'),
    newlyAllowed: total('newlyAllowed'),
    unknown: total('unknown'),
    states: statesUnder(name, places),
  };
}

function groupingOf(
  { groupBy: label, namespaces: chosen }: ReportQuery,
  namespaces: readonly NamespaceReport[],
  scenarios: readonly ScenarioReport[],
): Report['grouping'] {
  if (label === undefined) return undefined;
  const known = unique(namespaces.flatMap(({ labels }) => Object.keys(labels ?? {})));
  if (!chosen && !known.includes(label)) throw notAmong('namespace label', label, known);
  const groups = [...groupBy(namespaces, ({ group = '' }) => group)]
    .sort(([a], [b]) => Number(!a) - Number(!b) || compareNames(a, b))
    .map(([name, members]) => ({
      name,
      scenarios: Object.fromEntries(scenarios.map((it) => [it.name, statesUnder(it.name, members)])),
    }));
  return { label, groups };
}
