import { InputError } from '../kube/input-error.ts';
import { misspelt } from '../kube/spelling.ts';
import type { Filter } from '../store/queries.ts';
import type { Store } from '../store/store.ts';

/**
 * A misspelt name would give an empty answer, which reads as all clear.
 * @throws {InputError}
 */
export function checkFilter(store: Store, { scenarios = [], cluster, namespaces }: Filter): void {
  const known = store.inputs.scenarios().map(({ name }) => name);
  const unknown = scenarios.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `this database has no scenario "${unknown}"; it has ${known.join(', ') || 'none'}, and "replay" adds one`,
    );
  }
  const clusters = store.inputs.clusterNames();
  if (cluster !== undefined && !clusters.includes(cluster)) throw notAmong('cluster', cluster, clusters);
  if (!namespaces) return;
  const found = store.queries.namespaceNames({ cluster, namespaces });
  const missing = namespaces.find((name) => name !== '' && !found.includes(name));
  if (missing !== undefined) throw notAmong('namespace', missing, store.queries.namespaceNames({ cluster }));
}

export const notAmong = (what: string, name: string, known: readonly string[]): InputError =>
  new InputError(
    known.length > 0 ? misspelt(what, name, known) : `unknown ${what} ${JSON.stringify(name)}; none is known yet`,
  );
