import type { Database } from './database.ts';
import { type Filter, where } from './queries.ts';
import type { VerdictRow } from './results.ts';

export interface Where {
  readonly cluster: string;
  readonly namespace: string;
  readonly workload: string;
  readonly plugin: string;
}

/** The requests of one workload that one scenario denies or cannot judge, and on which the other disagrees. */
export interface DifferingCount extends Where {
  readonly verdict: string;
  readonly other: string;
  readonly count: number;
}

/** A request that was plainly allowed has no row. Only the time that the other scenario has replayed is compared. */
const DIFFERING = `SELECT own.*, coalesce(
    (SELECT verdict FROM verdicts WHERE scenario = @other AND time = own.time AND identity = own.identity AND cluster = own.cluster),
    'allow') AS other
  FROM verdicts AS own`;

const REPLAYED = 'time < (SELECT until FROM progress WHERE scenario = @other AND cluster = own.cluster)';

export function differingCounts(db: Database, scenario: string, other: string, filter: Filter): DifferingCount[] {
  const [terms, values] = where({ ...filter, scenarios: [scenario] });
  // Materialized, so that the other verdict is looked up once.
  const sql = `WITH paired AS MATERIALIZED (
      SELECT cluster, namespace, workload, plugin, verdict, other FROM (${DIFFERING} WHERE ${terms} AND verdict IN ('deny', 'unknown') AND ${REPLAYED}))
    SELECT *, count(*) AS count FROM paired WHERE other != verdict GROUP BY 1, 2, 3, 4, 5, 6`;
  return db.sql<DifferingCount>(sql).all(...values, { other });
}

/** The latest of the requests behind one count. */
export function differingRows(
  db: Database,
  [scenario, other]: readonly [string, string],
  { cluster, namespace, workload, plugin, verdict, other: otherVerdict }: DifferingCount,
  { since, until }: Filter,
  limit: number,
): VerdictRow[] {
  const filter = { scenarios: [scenario], cluster, namespaces: [namespace], workload, plugin, verdict, since, until };
  const [terms, values] = where(filter);
  const sql = `SELECT paired.*, json AS outcome
    FROM (${DIFFERING} INDEXED BY verdicts_by_namespace WHERE ${terms} AND ${REPLAYED}) AS paired
    JOIN outcomes ON outcomes.id = paired.outcome
    WHERE other = ? ORDER BY time DESC LIMIT ?`;
  return db.sql<VerdictRow>(sql).all(...values, otherVerdict, BigInt(limit), { other });
}

/** The workloads whose next pod a scenario denies. */
export function failingUnder(db: Database, scenario: string, { cluster, namespaces }: Filter): Where[] {
  const [terms, values] = where({ scenarios: [scenario], cluster, namespaces });
  const sql = `SELECT cluster, namespace, workload, plugin FROM findings
    WHERE ${terms} AND status = 'failing' AND json ->> 'action' = 'deny'`;
  return db.sql<Where>(sql).all(...values);
}
