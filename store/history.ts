import { hash } from 'node:crypto';
import type { Batch, Block, Payload, Unreadable } from '../ingest/types.ts';
import type { Micros } from '../kube/types.ts';
import type { Database } from './database.ts';

const PLACES_KEPT = 3;

export interface BlockSpan {
  readonly id: number;
  readonly cluster: string;
  readonly from: Micros;
  readonly to: Micros;
}

/** What has been read of one cluster. */
export interface ClusterTally {
  readonly name: string;
  readonly events: number;
  readonly reads: number;
  readonly failed: number;
  /** Never before the horizon, though the counts include what has expired. */
  readonly from: Micros;
  readonly to: Micros;
  /** From control-plane user agents. */
  readonly minor: number | null;
}

/** The requests that came in, in compressed blocks, and the counts of all else that was read. */
export class History {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Inside `store.transaction`, a source's offsets can be saved with it. */
  append({ blocks, tallies, unreadable }: Batch): void {
    const db = this.#db;
    db.transaction(() => {
      for (const block of blocks) this.#insert(block);
      for (const { cluster, events, reads, failed, from, to, minutes, version } of tallies) {
        db.sql(`INSERT INTO clusters VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
          events = events + excluded.events, reads = reads + excluded.reads, failed = failed + excluded.failed,
          first_time = min(first_time, excluded.first_time), last_time = max(last_time, excluded.last_time),
          minor = iif(minor IS NULL OR excluded.minor > minor, excluded.minor, minor)`).run(
          cluster,
          events,
          reads,
          failed,
          from,
          to,
          version?.minor ?? null,
        );
        for (const minute of minutes) db.sql('INSERT OR IGNORE INTO active_minutes VALUES (?, ?)').run(cluster, minute);
      }
      for (const { reason, count, places } of unreadable) {
        const known = db.sql<{ places: string }>('SELECT places FROM unreadable WHERE reason = ?').get(reason);
        const kept = [...new Set([...JSON.parse(known?.places ?? '[]'), ...places])].slice(0, PLACES_KEPT);
        db.sql(
          'INSERT INTO unreadable VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count, places = excluded.places',
        ).run(reason, count, JSON.stringify(kept));
      }
    });
  }

  /** A block that is already there, from a file read twice, is not stored again. */
  #insert({ cluster, from, to, index, payload }: Block, id: number | null = null): void {
    const digest = hash('sha256', Buffer.concat([Buffer.from(cluster), index]), 'buffer');
    const { path = null, start = null } = 'path' in payload ? payload : {};
    const { lines = null, noise = null } = 'lines' in payload ? payload : {};
    this.#db
      .sql('INSERT OR IGNORE INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
      .run(id, cluster, from, to, digest, path, start, index, lines, noise);
  }

  /** Puts fewer blocks in the place of these, with the same requests. They keep old ids, so replay sees nothing new. */
  replace(ids: readonly number[], blocks: readonly Block[]): void {
    this.#db.transaction(() => {
      for (const id of ids) this.#db.sql('DELETE FROM blocks WHERE id = ?').run(id);
      for (const [n, block] of blocks.entries()) this.#insert(block, ids[n]);
    });
  }

  /** The first of a cluster's blocks after this id that are smaller than some bytes, with their running total. */
  smallBlocks(cluster: string, afterId: number, bytes: number, limit: number): { id: number; total: number }[] {
    return this.#db
      .sql<{ id: number; total: number }>(`SELECT id, sum(bytes) OVER (ORDER BY id) AS total FROM (
        SELECT id, length(lines) + length(noise) AS bytes FROM blocks NOT INDEXED WHERE id > ? AND cluster = ? AND bytes < ? LIMIT ?
      )`)
      .all(afterId, cluster, bytes, BigInt(limit));
  }

  /** The blocks of a cluster that reach to this time or later, and start before `until`, by their first request. */
  spans(cluster: string, from: Micros, until = Number.MAX_SAFE_INTEGER): BlockSpan[] {
    return this.#db
      .sql<BlockSpan>(`SELECT id, cluster, first_time AS "from", last_time AS "to" FROM blocks
        WHERE cluster = ? AND last_time >= ? AND first_time < ? ORDER BY first_time, id`)
      .all(cluster, from, until);
  }

  lastBlockId(): number {
    return this.#db.sql<{ id: number | null }>('SELECT max(id) AS id FROM blocks').get()?.id ?? 0;
  }

  /** The time of the earliest request that was stored after this block. */
  earliestAfter(cluster: string, blockId: number): Micros | undefined {
    const sql = 'SELECT min(first_time) AS time FROM blocks NOT INDEXED WHERE id > ? AND cluster = ?';
    return this.#db.sql<{ time: Micros | null }>(sql).get(blockId, cluster)?.time ?? undefined;
  }

  index(blockId: number): Uint8Array {
    return this.#row<{ block_index: Buffer }>('block_index', blockId).block_index;
  }

  payload(blockId: number): Payload {
    const { path, start, lines, noise } = this.#row<{
      path: string | null;
      start: number;
      lines: Buffer;
      noise: Buffer;
    }>('path, start, lines, noise', blockId);
    return path === null ? { lines, noise } : { path, start };
  }

  #row<Row>(columns: string, blockId: number): Row {
    const row = this.#db.sql<Row>(`SELECT ${columns} FROM blocks WHERE id = ?`).get(blockId);
    if (!row) throw new Error(`block ${blockId} is gone from the history`);
    return row;
  }

  clusters(): ClusterTally[] {
    const sql = `SELECT name, events, reads, failed, min(last_time, max(first_time, coalesce(time, 0))) AS "from", last_time AS "to", minor
      FROM clusters LEFT JOIN horizons ON cluster = name ORDER BY name`;
    return this.#db.sql<ClusterTally>(sql).all();
  }

  /** The runs of at least this many minutes with no event, in minutes since the epoch, the end excluded. */
  gaps(cluster: string, minutes: number): { from: number; to: number }[] {
    return this.#db
      .sql<{ from: number; to: number }>(`SELECT * FROM (
        SELECT lag(minute) OVER (ORDER BY minute) + 1 AS "from", minute AS "to" FROM active_minutes WHERE cluster = ?
      ) WHERE "to" - "from" >= ?`)
      .all(cluster, minutes);
  }

  unreadable(): Unreadable[] {
    const rows = this.#db
      .sql<{ reason: string; count: number; places: string }>('SELECT * FROM unreadable ORDER BY count DESC, reason')
      .all();
    return rows.map((row) => ({ ...row, places: JSON.parse(row.places) }));
  }
}
