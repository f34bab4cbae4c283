import { InputError } from '../../kube/input-error.ts';
import { compareNames } from '../../kube/names.ts';
import { differingCounts, failingUnder, type Where } from '../../store/differences.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { checkFilter } from '../check-filter.ts';
import { groupBy, placeKey } from '../collections.ts';
import { shellWord } from '../text/shell.ts';
import { caveatsOf, type Unknowns, unknownsOf } from './caveats.ts';
import { type Clue, type Direction, differenceOf, requestsIn } from './difference.ts';
import type { Comparison, Differences } from './types.ts';

export const DEFAULT_LIMIT = 100;

/** The requests and workloads on which two scenarios of a database disagree. */
export function compare(
  store: Store,
  a: string,
  b: string,
  filter: Filter = {},
  { limit = DEFAULT_LIMIT, offset = 0 } = {},
): Comparison {
  return store.db.transaction(() => {
    checkScenarios(store, a, b);
    checkFilter(store, { ...filter, scenarios: undefined });
    const [ofA, ofB] = [sideOf(store, a, filter), sideOf(store, b, filter)];
    const clues = [
      ...cluesOf(store, ofB, ofA, 'newlyDenied', filter),
      ...cluesOf(store, ofA, ofB, 'newlyAllowed', filter),
    ];
    const differences = (direction: Direction): Differences => {
      const own = clues.filter((clue) => clue.direction === direction);
      const workloads = [...groupBy(own, (it) => `${workloadKey(it)}\0${it.plugin}`)]
        .map(([key, alike]) => ({
          key,
          alike,
          nextPod: alike.some(({ requests }) => !requests),
          requests: requestsIn(alike),
        }))
        .sort((x, y) => Number(y.nextPod) - Number(x.nextPod) || y.requests - x.requests || compareNames(x.key, y.key));
      const items = workloads.slice(offset, offset + limit).map(({ alike }) => differenceOf(store, a, alike, filter));
      return { requests: requestsIn(own), workloads: workloads.length, items };
    };
    return {
      ...{ a, b, newlyDenied: differences('newlyDenied'), newlyAllowed: differences('newlyAllowed') },
      undecided: differences('undecided'),
      caveats: caveatsOf(
        store,
        filter,
        new Map([
          [a, ofA.unknowns],
          [b, ofB.unknowns],
        ]),
      ),
    };
  });
}

function checkScenarios(store: Store, a: string, b: string): void {
  if (a === b) throw new InputError('give two different scenarios');
  const known = store.inputs.scenarios().map(({ name }) => name);
  const missing = [a, b].filter((name) => !known.includes(name));
  if (missing.length > 0) {
    const flags = missing.map((name) => `--scenario ${shellWord(name)}`).join(' ');
    throw new InputError(
      `this database has no scenario ${missing.map((name) => `"${name}"`).join(' or ')}; it has ${known.join(', ') || 'none'}. ` +
        `Add ${missing.length > 1 ? 'them' : 'it'} with "kube-whatif replay --db FILE ${flags}", or while "serve" runs, with PUT /v1/scenarios/{name}`,
    );
  }
  const progress = groupBy(store.results.progress(), ({ scenario }) => scenario);
  const waiting = [a, b].find((name) => progress.get(name)?.some(({ concluded }) => concluded === null) ?? true);
  if (waiting) throw new InputError(`the replay of "${waiting}" has not finished; ask again when it has`);
}

interface Side {
  readonly scenario: string;
  readonly failing: readonly Where[];
  readonly unknowns: Unknowns;
}

function sideOf(store: Store, scenario: string, filter: Filter): Side {
  return { scenario, failing: failingUnder(store.db, scenario, filter), unknowns: unknownsOf(store, scenario, filter) };
}

const workloadKey = ({ cluster, namespace, workload }: Where): string => `${placeKey(cluster, namespace)}\0${workload}`;

function cluesOf(store: Store, own: Side, others: Side, direction: Direction, filter: Filter): Clue[] {
  const pair = [own.scenario, others.scenario] as const;
  const failsAnyway = new Set(others.failing.map(workloadKey));
  // A request that one denies and the other cannot judge is met from both sides, and counted from the second.
  const counts = differingCounts(store.db, ...pair, filter).filter(({ other }) => other !== 'unknown');
  return [
    ...counts.map((requests): Clue => {
      const { cluster, namespace, workload, plugin, verdict } = requests;
      return {
        cluster,
        namespace,
        workload,
        plugin,
        pair,
        requests,
        direction: verdict === 'deny' ? direction : 'undecided',
      };
    }),
    ...own.failing
      .filter((where) => !failsAnyway.has(workloadKey(where)))
      .map((where): Clue => {
        const isUnsure = others.unknowns.places.has(placeKey(where.cluster, where.namespace));
        return { ...where, pair, direction: isUnsure ? 'undecided' : direction };
      }),
  ];
}
