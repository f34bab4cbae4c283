import type { Micros } from '../kube/types.ts';
import type { Database } from './database.ts';
import type { FactRow, FindingRow, SummaryRow, VerdictRow } from './results.ts';

/** Narrows an answer. `until` is excluded. */
export interface Filter {
  readonly scenarios?: readonly string[];
  readonly cluster?: string;
  readonly namespaces?: readonly string[];
  readonly since?: Micros;
  readonly until?: Micros;
}

export interface VerdictFilter extends Filter {
  readonly verdict?: string;
  readonly workload?: string;
  readonly plugin?: string;
  readonly id?: string;
}

export type Stored<Row> = Row & { readonly cluster: string };

export interface VerdictCount {
  readonly scenario: string;
  readonly cluster: string;
  readonly namespace: string;
  readonly workload: string | null;
  readonly plugin: string | null;
  readonly verdict: string;
  /** Why the verdict is `unknown`. */
  readonly reason: string | null;
  /** Each 0 or 1. */
  readonly isDryRun: number;
  readonly isDebug: number;
  readonly wasRefused: number;
  readonly count: number;
  readonly first: Micros;
  readonly last: Micros;
  /** The id of the last. */
  readonly example: string;
}

/** A WHERE clause and its values. Only the names of columns are written into it. */
export function where({
  scenarios,
  namespaces,
  since,
  until,
  ...equal
}: VerdictFilter & { kind?: string }): [string, unknown[]] {
  const among = (column: string, values?: readonly string[]): [string, unknown] =>
    values?.length === 1
      ? [`${column} = ?`, values[0]]
      : [`${column} IN (SELECT value FROM json_each(?))`, values && JSON.stringify(values)];
  const terms: [string, unknown][] = [
    among('scenario', scenarios),
    among('namespace', namespaces),
    ['time >= ?', since],
    ['time < ?', until],
    ...(['cluster', 'verdict', 'workload', 'plugin', 'kind'] as const).map((column): [string, unknown] => [
      `${column} = ?`,
      equal[column],
    ]),
    ['verdicts.id = ?', equal.id],
  ];
  const given = terms.filter(([, value]) => value !== undefined);
  return [given.map(([term]) => term).join(' AND ') || 'true', given.map(([, value]) => value)];
}

/** Reads what replay derived. */
export class Queries {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  findings(filter: Filter): { cluster: string; json: string }[] {
    return Array.from(this.eachFinding(filter), ([cluster, json]) => ({ cluster, json }));
  }

  /** One at a time, so that the text of tens of thousands need not be held at once. */
  eachFinding({ scenarios, cluster, namespaces }: Filter): Iterable<[cluster: string, json: string]> {
    const [terms, values] = where({ scenarios, cluster, namespaces });
    return this.#db
      .sql<[string, string]>(
        `SELECT cluster, json FROM findings WHERE ${terms} ORDER BY scenario, cluster, namespace, rowid`,
      )
      .raw()
      .iterate(...values);
  }

  /** The failing findings, without the cost of reading them whole. */
  failingWorkloads(filter: Filter): Pick<Stored<FindingRow>, 'cluster' | 'namespace' | 'workload' | 'plugin'>[] {
    const [terms, values] = where(filter);
    const sql = `SELECT cluster, namespace, workload, plugin FROM findings
      WHERE ${terms} AND status = 'failing' ORDER BY scenario, cluster, namespace, rowid`;
    return this.#db.sql<Stored<FindingRow>>(sql).all(...values);
  }

  summaries(kind: string, { scenarios, cluster, namespaces }: Filter): Stored<SummaryRow>[] {
    const [terms, values] = where({ kind, scenarios, cluster, namespaces });
    return this.#db
      .sql<Stored<SummaryRow>>(`SELECT * FROM summaries WHERE ${terms} ORDER BY namespace, rowid`)
      .all(...values);
  }

  facts(kind: string, filter: Filter): Stored<FactRow>[] {
    const [terms, values] = where({ ...filter, kind });
    return this.#db
      .sql<Stored<FactRow>>(`SELECT * FROM facts WHERE ${terms} ORDER BY time, cluster, namespace, rowid`)
      .all(...values);
  }

  /** One scenario's stored verdicts, in time order. */
  verdicts(scenario: string, filter: VerdictFilter, limit = -1): Stored<VerdictRow>[] {
    const [terms, values] = where({ ...filter, scenarios: [scenario] });
    // Left to itself, SQLite walks the whole scenario in time order to spare a sort.
    const index = filter.namespaces?.length === 1 ? 'INDEXED BY verdicts_by_namespace' : '';
    const sql = `SELECT scenario, cluster, time, identity, verdicts.id, namespace, workload, verdict, plugin, request, json AS outcome
      FROM verdicts ${index} JOIN outcomes ON outcomes.id = outcome WHERE ${terms} ORDER BY time, identity, cluster LIMIT ?`;
    return this.#db.sql<Stored<VerdictRow>>(sql).all(...values, BigInt(limit));
  }

  /** The JSON of one namespace's summaries of a kind. */
  summariesAt(kind: string, scenario: string, cluster: string, namespace: string): string[] {
    const sql = 'SELECT json FROM summaries WHERE scenario = ? AND cluster = ? AND namespace = ? AND kind = ?';
    return this.#db.sql<string>(sql).pluck().all(scenario, cluster, namespace, kind);
  }

  /** The names of the namespaces that replay has met. */
  namespaceNames({ cluster, namespaces }: Filter): string[] {
    const [terms, values] = where({ kind: 'namespace', cluster, namespaces });
    const sql = `SELECT DISTINCT namespace FROM summaries WHERE ${terms} AND namespace != ''`;
    return this.#db
      .sql<{ namespace: string }>(sql)
      .all(...values)
      .map(({ namespace }) => namespace);
  }

  /** The verdicts of a time range that are not plain allows of allowed requests, summed as findings are. */
  verdictCounts(filter: Filter): VerdictCount[] {
    const [terms, values] = where(filter);
    // No string in the JSON can hold these marks, as its quotes are escaped.
    const sql = `SELECT scenario, cluster, namespace, workload, plugin, verdict,
        iif(verdict = 'unknown', (SELECT json ->> 'reason' FROM outcomes WHERE outcomes.id = outcome), NULL) AS reason,
        instr(request, '"dryRun":true') > 0 AS isDryRun,
        instr(request, '"subresource":"ephemeralcontainers"') > 0 AS isDebug,
        instr(request, '"actual":"deny"') > 0 AS wasRefused,
        count(*) AS count, min(time) AS first, max(time) AS last,
        substr(max(printf('%020d', time) || id), 21) AS example
      FROM verdicts WHERE ${terms} AND (verdict IN ('deny', 'unknown') OR wasRefused)
      GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10`;
    return this.#db.sql<VerdictCount>(sql).all(...values);
  }
}
