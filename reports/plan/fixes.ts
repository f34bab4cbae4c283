import { InputError } from '../../kube/input-error.ts';
import { type Scenario, setsOnlyLevels } from '../../processors/scenario/scenario.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { checkFilter } from '../check-filter.ts';
import { buildCoverage } from '../coverage.ts';
import { rank } from '../standing.ts';
import { triedOf } from '../survey.ts';
import { shellCommand } from '../text/shell.ts';
import { POD_SECURITY } from '../wording.ts';
import { remediesIn } from './remedies.ts';
import type { Fix, Fixes, Remedy } from './types.ts';

const NO_TEMPLATE = 'its next pod could not be judged, as no input shows its template; pass --state';

/**
 * The patch for each workload that fails Pod Security under one scenario: the one named, or else the strictest.
 * @throws {InputError} when there is no such scenario, or the filter names something that is not there.
 */
export function buildFixes(store: Store, given: Filter): Fixes {
  checkFilter(store, given);
  const { name: scenario, podSecurity } = scenarioToFix(store, given);
  // A workload fails now or does not, whatever the time range.
  const filter = { cluster: given.cluster, namespaces: given.namespaces, scenarios: [scenario] };
  const remedyOf = remediesIn(store);
  const failing = store.queries.failingWorkloads(filter);
  const fixes = failing
    .filter(({ plugin }) => plugin === POD_SECURITY)
    .map(({ cluster, namespace, workload }): Fix => {
      const level = podSecurity?.enforce ?? 'restricted';
      const unseen = { workload, level, steps: [], verified: false, remaining: [NO_TEMPLATE] };
      const remedy: Remedy = remedyOf({ scenario, cluster, namespace, workload }) ?? unseen;
      const steps = remedy.steps.map(({ risk, changes, patch }) => {
        const command = remedy.owner ? undefined : patchCommand(namespace, workload, patch);
        return { risk, changes, patch, command };
      });
      return Object.assign({ cluster, namespace }, remedy, { steps });
    });
  const { blindSpots } = buildCoverage(store, filter);
  return { scenario, blindSpots, fixes, otherFindings: failing.length - fixes.length };
}

function scenarioToFix(store: Store, filter: Filter): Scenario {
  if ((filter.scenarios?.length ?? 0) > 1) throw new InputError('fixes are for one scenario at a time');
  const weight = (it: Scenario) => rank(it.podSecurity?.enforce) * 2 + Number(setsOnlyLevels(it));
  const [strictest] = triedOf(store, filter)
    .tried.map(({ scenario }) => scenario)
    .filter(({ podSecurity }) => podSecurity || filter.scenarios)
    .sort((a, b) => weight(b) - weight(a));
  if (strictest) return strictest;
  throw new InputError('fixes need a scenario that sets a Pod Security level; add one with "replay -s restricted"');
}

/** `kind/name` and `--flag=` keep any name from being read as a flag. */
function patchCommand(namespace: string, workload: string, patch: object): string {
  const object = workload.replace(/^\w+/, (kind) => kind.toLowerCase());
  return shellCommand(['kubectl', 'patch', object, `--namespace=${namespace}`, '--patch', JSON.stringify(patch)]);
}
