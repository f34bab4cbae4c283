import { InputError } from '../../kube/input-error.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { assess } from '../assessment.ts';
import { checkFilter } from '../check-filter.ts';
import { coverageOf } from '../coverage.ts';
import { defaultsOf } from '../standing.ts';
import { surveyOf, triedOf } from '../survey.ts';
import type { Finding } from '../types.ts';
import { rankActions } from './actions.ts';
import { planNamespace } from './labels.ts';
import { rareJobsOf } from './rare-jobs.ts';
import { remediesIn } from './remedies.ts';
import type { Plan, Remedy, Unfixable } from './types.ts';

/**
 * Each namespace at its strictest safe level, and what would take it further.
 * @throws {InputError} when no scenario tries a level alone, or the filter names something that is not there.
 */
export function buildPlan(store: Store, filter: Filter): Plan {
  checkFilter(store, filter);
  const scenarios = triedOf(store, filter).tried.flatMap(({ scenario, isPure }) =>
    scenario.podSecurity && isPure ? [scenario.name] : [],
  );
  if (scenarios.length === 0) {
    throw new InputError(
      'a plan needs scenarios that only set a level; add them with "replay -s baseline -s restricted"',
    );
  }
  const survey = surveyOf(store, { ...filter, scenarios });
  const { blindSpots, clusters } = coverageOf(store, survey);
  const defaults = defaultsOf(store);
  const planned = assess(store, survey).flatMap((assessment) => {
    const { name, real } = assessment.place;
    const cluster = clusters.find((it) => it.name === assessment.place.cluster);
    return name && !real.deleted && cluster
      ? [planNamespace(assessment, { tried: survey.tried, cluster, defaults })]
      : [];
  });
  const remedyOf = remediesIn(store);
  return {
    blindSpots,
    namespaces: planned.map(({ plan }) => plan),
    actions: rankActions(planned, remedyOf),
    unfixable: planned.flatMap(({ blockers }) => unfixableAmong(blockers, remedyOf)),
    rareJobs: rareJobsOf(survey.places, clusters),
  };
}

function unfixableAmong(blockers: readonly Finding[], remedyOf: (it: Finding) => Remedy | undefined): Unfixable[] {
  // Two versions of a level may both refuse a workload.
  const unfixable = new Map<string, Unfixable>();
  for (const finding of blockers.filter(({ debug }) => !debug)) {
    const { cluster, namespace, workload, reasons } = finding;
    const { role, exemption } = remedyOf(finding) ?? {};
    if (role) unfixable.set(workload, { cluster, namespace, workload, role, reasons, exemption });
  }
  return [...unfixable.values()];
}
