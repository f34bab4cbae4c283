import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { groupBy, placeKey } from '../collections.ts';
import type { Finding } from '../types.ts';
import type { Remedy } from './types.ts';

type Subject = Pick<Finding, 'scenario' | 'cluster' | 'namespace' | 'workload'>;

const keyOf = ({ scenario, cluster, namespace }: Omit<Subject, 'workload'>): string =>
  `${scenario}\0${placeKey(cluster, namespace)}`;

/** Looks up what replay worked out for a failing workload. A namespace's remedies are parsed when one is asked for. */
export function remediesIn(store: Store, filter: Filter): (subject: Subject) => Remedy | undefined {
  const rows = groupBy(store.queries.summaries('remedy', filter), keyOf);
  const parsed = new Map<string, Map<string, Remedy>>();
  return (subject) => {
    const key = keyOf(subject);
    if (!parsed.has(key)) {
      const remedies = rows.get(key)?.map(({ json }): Remedy => JSON.parse(json));
      parsed.set(key, new Map(remedies?.map((remedy) => [remedy.workload, remedy])));
    }
    return parsed.get(key)?.get(subject.workload);
  };
}
