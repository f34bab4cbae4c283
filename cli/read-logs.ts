import { Reason } from '../ingest/reasons.ts';
import { planChunks } from '../ingest/sources.ts';
import type { ReadOptions } from '../ingest/types.ts';
import { InputError } from '../kube/input-error.ts';
import type { Pool } from '../processors/pool.ts';
import { readChunks } from '../processors/read-chunks.ts';
import { printable } from '../reports/text/printable.ts';
import { grouped } from '../reports/text/words.ts';
import type { Store } from '../store/store.ts';
import type { Progress } from './progress.ts';

/** Adds log files to a store's history, and tells on stderr what could not be read. */
export async function readLogs(
  { pool, store, progress }: { pool: Pool; store: Store; progress: Progress },
  paths: readonly string[],
  options: ReadOptions,
): Promise<void> {
  const { totalBytes, chunks } = await planChunks(paths);
  const skipped = new Map<string, { count: number; place: string | undefined }>();
  let [bytes, events] = [0, 0];
  await readChunks(chunks, pool, options, (batch, inputBytes) => {
    store.history.append(batch);
    for (const tally of batch.tallies) events += tally.events;
    for (const { reason, count, places } of batch.unreadable) {
      const earlier = skipped.get(reason);
      skipped.set(reason, { count: count + (earlier?.count ?? 0), place: earlier?.place ?? places[0] });
    }
    bytes += inputBytes;
    progress.show(`reading: ${grouped(events)} events`, totalBytes && bytes / totalBytes);
  }).finally(() => progress.clear());

  const causes = [...skipped].map(
    ([reason, { count, place }]) =>
      `${count} ${reason === Reason.cutShort ? 'read in part' : 'skipped'}: ${reason} (${count > 1 ? 'first at ' : ''}${place})`,
  );
  if (events === 0) {
    const source = paths.map((path) => (path === '-' ? 'the standard input' : path)).join(', ');
    throw new InputError(
      `no Kubernetes audit event or AdmissionReview in ${source}${bytes ? '' : ': it is empty'}${causes[0] ? `; ${causes[0]}` : ''}`,
    );
  }
  for (const cause of causes) process.stderr.write(`kube-whatif: warning: ${printable(cause)}\n`);
}
