import type { Micros } from '../kube/types.ts';
import type { Database } from './database.ts';
import { type Filter, where } from './queries.ts';
import { REAL } from './results.ts';

export type PastRow = [cluster: string, namespace: string, time: Micros, json: string];

/**
 * The real cluster's facts of one kind, in time order, as bare rows: a long history has a hundred thousand.
 * Those newer than the summaries are left out, so that the two agree while a replay is under way.
 */
export function realFacts(db: Database, kind: string, { cluster, namespaces, since }: Filter): PastRow[] {
  const [terms, values] = where({ kind, cluster, namespaces, since });
  const sql = `SELECT cluster, namespace, time, json FROM facts INDEXED BY facts_by_kind WHERE ${terms}
    AND time <= (SELECT concluded FROM progress WHERE scenario = ? AND cluster = facts.cluster) ORDER BY time, rowid`;
  return db
    .sql<PastRow>(sql)
    .raw()
    .all(...values, REAL);
}

/** The real cluster's summaries of one kind, in the same form. */
export function realSummaries(db: Database, kind: string, { cluster, namespaces }: Filter): PastRow[] {
  const [terms, values] = where({ kind, cluster, namespaces });
  return db
    .sql<PastRow>(`SELECT cluster, namespace, 0, json FROM summaries INDEXED BY summaries_by_kind WHERE ${terms}`)
    .raw()
    .all(...values);
}

/** Where the requests with this id are, as far as they have stored verdicts. */
export function placesOfId(
  db: Database,
  id: string,
  filter: Filter,
  limit: number,
): { cluster: string; time: Micros }[] {
  const [terms, values] = where({ ...filter, scenarios: undefined, id });
  return db
    .sql<{ cluster: string; time: Micros }>(
      `SELECT DISTINCT cluster, time FROM verdicts WHERE ${terms} ORDER BY +time LIMIT ?`,
    )
    .all(...values, BigInt(limit));
}
