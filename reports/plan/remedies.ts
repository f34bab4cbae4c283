import { remembering } from '../../kube/remember.ts';
import type { Store } from '../../store/store.ts';
import { placeKey } from '../collections.ts';
import type { Finding } from '../types.ts';
import type { Remedy } from './types.ts';

type Subject = Pick<Finding, 'scenario' | 'cluster' | 'namespace' | 'workload'>;

/** Looks up what replay worked out for a failing workload. A namespace's remedies are read when one is asked for. */
export function remediesIn({ queries }: Store): (subject: Subject) => Remedy | undefined {
  const parse = remembering(10_000, (json: string): Remedy => JSON.parse(json));
  const known = new Map<string, Map<string, Remedy>>();
  return ({ scenario, cluster, namespace, workload }) => {
    const key = `${scenario}\0${placeKey(cluster, namespace)}`;
    let remedies = known.get(key);
    if (!remedies) {
      const read = queries.summariesAt('remedy', scenario, cluster, namespace).map(parse);
      remedies = new Map(read.map((remedy) => [remedy.workload, remedy]));
      known.set(key, remedies);
    }
    return remedies.get(workload);
  };
}
