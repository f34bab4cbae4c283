import type { Micros } from '../kube/types.ts';
import type { Database } from './database.ts';

/** The moment before which a cluster's history has expired. Replay starts there, from the state that was kept. */
export interface Horizon {
  readonly time: Micros;
  /** When the log began, before any of it expired. */
  readonly logStart: Micros;
  /** The scenarios whose own state is in the spaces, each with a digest of its definition. */
  readonly scenarios: Readonly<Record<string, string>>;
}

/** One namespace's state, serialized. */
export interface SavedSpace {
  readonly name: string;
  readonly state: Uint8Array;
}

export class Horizons {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  get(cluster: string): Horizon | undefined {
    const sql = 'SELECT time, log_start AS logStart, scenarios FROM horizons WHERE cluster = ?';
    const row = this.#db.sql<Omit<Horizon, 'scenarios'> & { scenarios: string }>(sql).get(cluster);
    return row && { ...row, scenarios: JSON.parse(row.scenarios) };
  }

  /** Zero while nothing has expired. */
  timeOf(cluster: string): Micros {
    return this.get(cluster)?.time ?? 0;
  }

  spaces(cluster: string): SavedSpace[] {
    return this.#db
      .sql<SavedSpace>('SELECT name, state FROM horizon_spaces WHERE cluster = ? ORDER BY name')
      .all(cluster);
  }

  /** Keeps the state at a new horizon, and deletes the history that led up to it. */
  advance(cluster: string, { time, logStart, scenarios }: Horizon, spaces: readonly SavedSpace[]): void {
    const db = this.#db;
    db.transaction(() => {
      db.sql('INSERT OR REPLACE INTO horizons VALUES (?, ?, ?, ?)').run(
        cluster,
        time,
        logStart,
        JSON.stringify(scenarios),
      );
      db.sql('DELETE FROM horizon_spaces WHERE cluster = ?').run(cluster);
      for (const { name, state } of spaces)
        db.sql('INSERT INTO horizon_spaces VALUES (?, ?, ?)').run(cluster, name, state);
      db.sql('DELETE FROM blocks WHERE cluster = ? AND last_time < ?').run(cluster, BigInt(time));
      db.sql('DELETE FROM active_minutes WHERE cluster = ? AND minute < ? / 60000000').run(cluster, BigInt(time));
    });
  }
}
