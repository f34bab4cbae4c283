import type { ServerFlags } from '../admission/chain.ts';
import type { Micros, ResourceId } from '../kube/types.ts';
import type { Scenario } from '../processors/scenario/scenario.ts';
import type { Database } from './database.ts';

export interface DumpedObject {
  readonly resource: ResourceId;
  readonly namespace: string;
  readonly name: string;
  /** Its `resourceVersion`. */
  readonly version: number;
  readonly createdAt: Micros;
  readonly dumpedAt: Micros;
  readonly json: string;
  /** The highest version in its dump. */
  readonly newestVersion?: number;
  /** Set when it is from no dump, but from a write that shows it to be older than the log. */
  readonly isElder?: true;
}

/** What the user has said of the real API server. */
export interface Server extends Partial<ServerFlags> {
  readonly minor?: number;
}

/** What the user gave besides the log: dumps, the server's flags, and scenarios. */
export class Inputs {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  addDump(cluster: string, objects: readonly DumpedObject[]): void {
    const insert = this.#db.sql(
      'INSERT INTO dumped_objects VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json',
    );
    this.#db.transaction(() => {
      for (const { resource, namespace, name, version, createdAt, dumpedAt, json } of objects) {
        insert.run(cluster, resource, namespace, name, version, createdAt, dumpedAt, json);
      }
    });
  }

  dump(cluster: string): DumpedObject[] {
    const sql = `SELECT resource, namespace, name, version, created_at AS createdAt, dumped_at AS dumpedAt, json,
      max(version) OVER (PARTITION BY dumped_at) AS newestVersion
      FROM dumped_objects WHERE cluster = ? ORDER BY resource, namespace, name, version`;
    return this.#db.sql<DumpedObject>(sql).all(cluster);
  }

  /** The resources that a cluster's dumps hold. Empty without a dump. */
  dumpedResources(cluster: string): ResourceId[] {
    const sql = 'SELECT DISTINCT resource FROM dumped_objects WHERE cluster = ?';
    return this.#db
      .sql<{ resource: ResourceId }>(sql)
      .all(cluster)
      .map(({ resource }) => resource);
  }

  /** The clusters that have a log or a dump. */
  clusterNames(): string[] {
    const sql = 'SELECT name FROM clusters UNION SELECT DISTINCT cluster FROM dumped_objects ORDER BY 1';
    return this.#db
      .sql<{ name: string }>(sql)
      .all()
      .map(({ name }) => name);
  }

  server(): Server {
    return JSON.parse(
      this.#db.sql<{ value: string }>("SELECT value FROM settings WHERE name = 'server'").get()?.value ?? '{}',
    );
  }

  /** Sets what is given, and keeps what an earlier run said of the rest. */
  describeServer(server: Server): void {
    const given = Object.entries(server).filter(([, value]) => value !== undefined);
    this.#db
      .sql("INSERT OR REPLACE INTO settings VALUES ('server', ?)")
      .run(JSON.stringify({ ...this.server(), ...Object.fromEntries(given) }));
  }

  /** In the order that they were first added. */
  scenarios(): Scenario[] {
    const rows = this.#db.sql<{ definition: string }>('SELECT definition FROM scenarios ORDER BY rowid').all();
    return rows.map(({ definition }) => JSON.parse(definition));
  }

  /** Adds a scenario, or replaces the one of its name. Returns false if that very one was there already. */
  putScenario(scenario: Scenario): boolean {
    const sql = `INSERT INTO scenarios VALUES (?, ?)
      ON CONFLICT DO UPDATE SET definition = excluded.definition WHERE definition != excluded.definition`;
    return this.#db.sql(sql).run(scenario.name, JSON.stringify(scenario)).changes > 0;
  }

  removeScenario(name: string): boolean {
    return this.#db.sql('DELETE FROM scenarios WHERE name = ?').run(name).changes > 0;
  }
}
