import type { Offset, Partition } from '../ingest/kafka/delivery.ts';
import type { Unreadable } from '../ingest/types.ts';
import type { Micros } from '../kube/types.ts';
import type { Database } from './database.ts';

export interface DeadLetter {
  readonly id: number;
  /** When it was received. */
  readonly time: Micros;
  readonly place: string;
  readonly reason: string;
}

/** The verdicts of one scenario and cluster, from `since` to before `until`. */
export interface Unsent {
  readonly scenario: string;
  readonly cluster: string;
  readonly since: Micros;
  readonly until: Micros;
}

/** How far the streams in and out have come, and what in them could not be read. */
export class Feeds {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  offset({ topic, partition }: Partition): number | undefined {
    const sql = 'SELECT next FROM offsets WHERE topic = ? AND partition = ?';
    return this.#db.sql<{ next: number }>(sql).get(topic, partition)?.next;
  }

  saveOffset({ topic, partition, next }: Offset): void {
    this.#db.sql('INSERT OR REPLACE INTO offsets VALUES (?, ?, ?)').run(topic, partition, next);
  }

  addDeadLetters(unreadable: readonly Unreadable[], time: Micros): void {
    const insert = this.#db.sql('INSERT OR IGNORE INTO dead_letters VALUES (NULL, ?, ?, ?)');
    for (const { reason, places } of unreadable) for (const place of places) insert.run(time, place, reason);
  }

  expireDeadLetters(time: Micros): void {
    this.#db.sql('DELETE FROM dead_letters WHERE time < ?').run(time);
  }

  /** In the order that they were received. */
  deadLetters(afterId: number, limit: number): DeadLetter[] {
    return this.#db
      .sql<DeadLetter>('SELECT * FROM dead_letters WHERE id > ? ORDER BY id LIMIT ?')
      .all(afterId, BigInt(limit));
  }

  unsent(): Unsent[] {
    const sql = `SELECT scenario, cluster, coalesce(sent, 0) AS since, until
      FROM progress LEFT JOIN verdict_feed USING (scenario, cluster) WHERE scenario != '' AND coalesce(sent, 0) < until`;
    return this.#db.sql<Unsent>(sql).all();
  }

  /** Notes that verdicts are on their way. A rewind meanwhile lowers the note, so that `markSent` cannot pass over it. */
  markSending({ scenario, cluster, until }: Unsent): void {
    const sql = 'INSERT INTO verdict_feed VALUES (?, ?, 0, ?) ON CONFLICT DO UPDATE SET sending = excluded.sending';
    this.#db.sql(sql).run(scenario, cluster, until);
  }

  markSent({ scenario, cluster }: Unsent): void {
    this.#db.sql('UPDATE verdict_feed SET sent = sending WHERE scenario = ? AND cluster = ?').run(scenario, cluster);
  }
}
