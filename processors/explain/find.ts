import { openIndex } from '../../ingest/block.ts';
import { decodeRequest } from '../../ingest/request.ts';
import type { Micros } from '../../kube/types.ts';
import { placesOfId } from '../../store/past.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { loadLines, type Row, Timeline } from '../replay/timeline.ts';

/** About 250 MB of log, which takes a few tenths of a second to search. */
const MOST_BLOCKS_SEARCHED = 64;

/** A line of history names its id within this many bytes. */
const HEAD_BYTES = 256;

export const MOST_MATCHES = 20;

export interface Found {
  readonly cluster: string;
  /** With its line. */
  readonly row: Row;
}

/**
 * The first writes with an id. Only a plainly allowed request has no stored verdict to show where it is, so a long
 * history is searched whole only when no verdict has the id.
 */
export function findRequests(store: Store, id: string, filter: Filter): { found: Found[]; isWhole: boolean } {
  const { since = 0, until = Number.POSITIVE_INFINITY, namespaces } = filter;
  const spansIn = (cluster: string, from: Micros, to: Micros) =>
    store.history.spans(cluster, from).filter((span) => span.from < to);
  const clusters = store.history.clusters().filter(({ name }) => name === (filter.cluster ?? name));
  const everywhere = clusters.map(({ name }) => ({
    cluster: name,
    from: Math.max(since, store.horizons.timeOf(name)),
    to: until,
  }));
  const isShort = everywhere.flatMap(({ cluster }) => spansIn(cluster, since, until)).length <= MOST_BLOCKS_SEARCHED;
  const places = isShort ? [] : placesOfId(store.db, id, filter, MOST_MATCHES + 1);
  const ranges =
    places.length > 0 ? places.map(({ cluster, time }) => ({ cluster, from: time, to: time + 1 })) : everywhere;

  // JSON may write any other character as an escape.
  const needle = Buffer.from(/^[\w.:-]*/.exec(id)?.[0] ?? '');
  const wants = (namespace: string) => namespaces?.includes(namespace) ?? true;
  const found = new Map<string, Found>();
  for (const { cluster, from, to } of ranges) {
    for (const span of spansIn(cluster, from, to)) {
      const index = store.history.index(span.id);
      if (found.size > MOST_MATCHES || (namespaces && !openIndex(index).namespaces.some(wants))) continue;
      const timeline = new Timeline(from);
      timeline.add(index, () => store.history.payload(span.id));
      const rows = timeline.take(to, wants);
      loadLines(rows);
      for (const row of rows) {
        const line = row.line as Buffer;
        if (!line.subarray(0, HEAD_BYTES + needle.length).includes(needle) || decodeRequest(line).id !== id) continue;
        const key = `${cluster} ${row.time} ${row.identity}`;
        if (row.length > (found.get(key)?.row.length ?? 0)) found.set(key, { cluster, row });
      }
    }
  }
  const inOrder = [...found.values()].sort((a, b) => a.row.time - b.row.time || a.row.identity - b.row.identity);
  return { found: inOrder, isWhole: places.length === 0 };
}
