import { parseConfiguration } from '../../admission/pod-security/configuration.ts';
import { formatTime } from '../../kube/time.ts';
import { LEVEL } from '../../processors/history/levels.ts';
import { realFacts } from '../../store/past.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { groupBy } from '../collections.ts';
import { isSame, livesOf, type Period, type TimedFact } from './periods.ts';
import { byPlace, overlaps, type Range } from './range.ts';
import { endOf } from './runs.ts';
import type { NamespaceLevels, Place } from './types.ts';

/** One namespace over the whole history. It has several lives if it was deleted and made again. */
export interface Biography extends Place {
  readonly lives: readonly (readonly Period[])[];
}

export function loadBiographies(store: Store, { cluster, namespaces }: Filter): Biography[] {
  const { defaults } = parseConfiguration(store.inputs.server().configuration?.PodSecurity);
  const rows = realFacts(store.db, LEVEL, { cluster, namespaces });
  return [...groupBy(rows, ([cluster, namespace]) => `${cluster}\n${namespace}`).values()].map((own) => {
    const [cluster = '', namespace = ''] = own[0] ?? [];
    const facts = own.map(([, , time, json]): TimedFact => Object.assign(JSON.parse(json), { time }));
    return { cluster, namespace, lives: livesOf(facts, defaults.enforce) };
  });
}

type Levels = Place & { readonly periods: readonly Period[] };

/** The namespaces that existed in a range, with their levels then. */
export function levelsIn(biographies: readonly Biography[], range: Range): Levels[] {
  return biographies
    .map(({ cluster, namespace, lives }) => {
      const periods = lives.flatMap(joined).filter((period) => overlaps(period, range));
      return { cluster, namespace, periods };
    })
    .filter(({ periods }) => periods.length > 0)
    .sort((a, b) => Number(b.periods.length > 1) - Number(a.periods.length > 1) || byPlace(a, b));
}

function joined(periods: readonly Period[]): Period[] {
  const runs: Period[] = [];
  for (const period of periods) {
    const last = runs.at(-1);
    if (last && isSame(last.standard, period.standard)) last.to = period.to;
    else runs.push({ ...period });
  }
  return runs;
}

export function namespaceLevelsOf({ cluster, namespace, periods }: Levels): NamespaceLevels {
  return {
    cluster,
    namespace,
    periods: periods.map(({ standard, source, from, to, by, write }) => ({
      enforce: standard?.level ?? 'unknown',
      version: standard?.level === 'privileged' ? undefined : standard?.version,
      source,
      from: from ? formatTime(from) : undefined,
      to: endOf(to),
      by,
      id: write?.id,
    })),
  };
}
