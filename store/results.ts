import type { Micros } from '../kube/types.ts';
import type { Database } from './database.ts';

/** The scenario name of facts and summaries about the real cluster. */
export const REAL = '';

export interface VerdictRow {
  readonly scenario: string;
  readonly time: Micros;
  readonly identity: number;
  readonly id: string;
  readonly namespace: string;
  readonly workload: string | null;
  /** `failed` marks a refused request that turned out to have failed outside admission. It is never shown. */
  readonly verdict: string;
  readonly plugin: string | null;
  /** JSON: the rest of what describes the request, and the rest of the answer. */
  readonly request: string;
  readonly outcome: string;
}

export interface FindingRow {
  readonly scenario: string;
  readonly namespace: string;
  readonly workload: string;
  readonly plugin: string;
  readonly status: string;
  readonly json: string;
}

export interface SummaryRow {
  readonly scenario: string;
  readonly namespace: string;
  readonly kind: string;
  readonly json: string;
}

export interface FactRow extends SummaryRow {
  readonly time: Micros;
}

/** What replaying a stretch of time gives. */
export interface Stretch {
  readonly verdicts: VerdictRow[];
  readonly facts: FactRow[];
}

/** What holds of some namespaces at the end of the history so far. */
export interface Conclusion {
  readonly namespaces: string[];
  readonly findings: FindingRow[];
  readonly summaries: SummaryRow[];
}

export interface Progress {
  readonly scenario: string;
  readonly cluster: string;
  /** A digest of the inputs besides the history. When it changes, so may any verdict. */
  readonly basis: string;
  readonly until: Micros;
  readonly lastBlock: number;
  readonly concluded: Micros | null;
}

/** The scenarios and the cluster that one replay writes for. */
export interface Scope {
  readonly scenarios: readonly string[];
  readonly cluster: string;
}

const OUTCOMES_REMEMBERED = 20_000;

/** Writes what replay derives. */
export class Results {
  readonly #db: Database;
  readonly #outcomes = new Map<string, number | bigint>();

  constructor(db: Database) {
    this.#db = db;
  }

  progress(): Progress[] {
    return this.#db
      .sql<Progress>('SELECT scenario, cluster, basis, until, last_block AS lastBlock, concluded FROM progress')
      .all();
  }

  /** Forgets what was derived from this time on, so that it can be derived again with the blocks up to `lastBlock`. */
  rewind({ scenarios, cluster }: Scope, time: Micros, lastBlock: number, basis: string): void {
    const db = this.#db;
    db.transaction(() => {
      for (const scenario of scenarios) {
        for (const table of ['verdicts', 'facts']) {
          db.sql(`DELETE FROM ${table} WHERE scenario = ? AND cluster = ? AND time >= ?`).run(
            scenario,
            cluster,
            BigInt(time),
          );
        }
        db.sql(`INSERT INTO progress VALUES (?, ?, ?, ?, ?, NULL)
          ON CONFLICT DO UPDATE SET basis = excluded.basis, until = excluded.until, last_block = excluded.last_block,
          concluded = min(concluded, excluded.until)`).run(scenario, cluster, basis, time, lastBlock);
      }
      if (time === 0) this.#dropUnusedOutcomes();
    });
  }

  /** Adds the verdicts and facts up to a time. */
  advance({ scenarios, cluster }: Scope, stretches: readonly Stretch[], until: Micros): void {
    const db = this.#db;
    const verdict = db.sql('INSERT INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
    const fact = db.sql('INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?)');
    try {
      db.transaction(() => {
        for (const { verdicts, facts } of stretches) {
          for (const row of verdicts) {
            const { scenario, time, identity, id, namespace, workload, plugin, request } = row;
            verdict.run(
              scenario,
              cluster,
              time,
              identity,
              id,
              namespace,
              workload,
              row.verdict,
              plugin,
              request,
              this.#outcomeId(row.outcome),
            );
          }
          for (const { scenario, namespace, time, kind, json } of facts)
            fact.run(scenario, cluster, namespace, time, kind, json);
        }
        for (const scenario of scenarios) {
          db.sql('UPDATE progress SET until = max(until, ?) WHERE scenario = ? AND cluster = ?').run(
            BigInt(until),
            scenario,
            cluster,
          );
        }
      });
    } catch (error) {
      this.#outcomes.clear();
      throw error;
    }
  }

  concludedNamespaces({ scenarios, cluster }: Scope): string[] {
    const sql = this.#db.sql<{ namespace: string }>(
      'SELECT DISTINCT namespace FROM summaries WHERE scenario = ? AND cluster = ?',
    );
    return scenarios.flatMap((scenario) => sql.all(scenario, cluster).map(({ namespace }) => namespace));
  }

  /** Replaces the findings and summaries of some namespaces. With the last, all hold as far as the verdicts reach. */
  conclude({ scenarios, cluster }: Scope, { namespaces, findings, summaries }: Conclusion, isLast = false): void {
    const db = this.#db;
    const names = JSON.stringify(namespaces);
    db.transaction(() => {
      for (const scenario of scenarios) {
        for (const table of ['findings', 'summaries']) {
          db.sql(
            `DELETE FROM ${table} WHERE scenario = ? AND cluster = ? AND namespace IN (SELECT value FROM json_each(?))`,
          ).run(scenario, cluster, names);
        }
        if (isLast)
          db.sql('UPDATE progress SET concluded = until WHERE scenario = ? AND cluster = ?').run(scenario, cluster);
      }
      const finding = db.sql('INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?)');
      for (const { scenario, namespace, workload, plugin, status, json } of findings)
        finding.run(scenario, cluster, namespace, workload, plugin, status, json);
      const summary = db.sql('INSERT INTO summaries VALUES (?, ?, ?, ?, ?)');
      for (const { scenario, namespace, kind, json } of summaries)
        summary.run(scenario, cluster, namespace, kind, json);
    });
  }

  /** Deletes the verdicts and facts from before a time. Levels and guards are kept, since each holds until the next. */
  expire(cluster: string, time: Micros): void {
    const before = 'scenario IN (SELECT scenario FROM progress) AND cluster = ? AND time < ?';
    this.#db.transaction(() => {
      this.#db.sql(`DELETE FROM verdicts WHERE ${before}`).run(cluster, BigInt(time));
      this.#db.sql(`DELETE FROM facts WHERE ${before} AND kind NOT IN ('level', 'guard')`).run(cluster, BigInt(time));
      this.#dropUnusedOutcomes();
    });
  }

  forget(scenario: string): void {
    this.#db.transaction(() => {
      let rows = 0;
      for (const table of ['verdicts', 'facts', 'findings', 'summaries', 'progress']) {
        rows += this.#db.sql(`DELETE FROM ${table} WHERE scenario = ?`).run(scenario).changes;
      }
      if (rows > 0) this.#dropUnusedOutcomes();
    });
  }

  #outcomeId(json: string): number | bigint {
    let id = this.#outcomes.get(json);
    if (id === undefined) {
      if (this.#outcomes.size >= OUTCOMES_REMEMBERED) this.#outcomes.clear();
      id = this.#db.sql('INSERT INTO outcomes (json) VALUES (?)').run(json).lastInsertRowid;
      this.#outcomes.set(json, id);
    }
    return id;
  }

  #dropUnusedOutcomes(): void {
    this.#outcomes.clear();
    this.#db.sql('DELETE FROM outcomes WHERE id NOT IN (SELECT outcome FROM verdicts)').run();
  }
}
