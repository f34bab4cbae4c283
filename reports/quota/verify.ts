import type { Finding } from '../../processors/findings/finding.ts';
import type { ScenarioSummary } from '../../processors/findings/namespace-summary.ts';
import type { Pool } from '../../processors/pool.ts';
import { Replayer } from '../../processors/replay/replayer.ts';
import { parseScenario } from '../../processors/scenario/load.ts';
import { QUOTA_PLUGIN } from '../../processors/usage/ledgers.ts';
import { Store } from '../../store/store.ts';
import type { QuotaSizing, SizedNamespace } from './types.ts';

/** Replays the history with the proposed quotas in place of the present ones. The database is only read. */
export async function verifySizing(
  sizing: QuotaSizing,
  store: Store,
  pool: Pool,
  onProgress?: (fraction: number) => void,
): Promise<QuotaSizing> {
  const clusters = [...new Set(sizing.namespaces.map(({ cluster }) => cluster))];
  if (clusters.length === 0) return sizing;
  const scenarios = clusters.map((cluster) => {
    const namespaces = sizing.namespaces.filter((namespace) => namespace.cluster === cluster);
    const remove = namespaces.flatMap(({ name: namespace, replaces, formerQuotas }) =>
      [...replaces, ...formerQuotas].map((name) => ({ resource: 'resourcequotas', namespace, name })),
    );
    return { ...parseScenario(namespaces.map(({ manifest }) => manifest).join('---\n'), cluster), remove };
  });
  const trial = new Store({ mode: 'scratch' }, store);
  const replayer = new Replayer(pool, trial, scenarios, { keepsVerdicts: false, onProgress });
  try {
    await replayer.catchUp();
    return {
      ...sizing,
      namespaces: sizing.namespaces.map((namespace) => ({ ...namespace, verification: outcomeOf(namespace, trial) })),
    };
  } finally {
    await replayer.close();
    trial.close();
  }
}

function outcomeOf({ cluster, name }: SizedNamespace, { queries }: Store): SizedNamespace['verification'] {
  const filter = { scenarios: [cluster], cluster, namespaces: [name] };
  const findings = queries
    .findings(filter)
    .map(({ json }): Finding => JSON.parse(json))
    .filter(({ plugin }) => plugin === QUOTA_PLUGIN);
  const doubts = queries
    .summaries('scenario', filter)
    .flatMap(({ json }) => (JSON.parse(json) as ScenarioSummary).unknown);
  return {
    // A finding without requests is a workload whose next pod would be refused.
    refused: findings.reduce((sum, { requests }) => sum + Math.max(1, requests), 0),
    unknown: doubts.reduce((sum, { plugin, requests }) => sum + (plugin === QUOTA_PLUGIN ? requests : 0), 0),
  };
}
