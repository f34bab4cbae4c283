import { decodeRequest } from '../ingest/request.ts';
import { Outcome } from '../ingest/types.ts';
import { InputError } from '../kube/input-error.ts';
import { compareNames } from '../kube/names.ts';
import type { Micros } from '../kube/types.ts';
import { loadLines, type Row, Timeline, windowsOf } from '../processors/replay/timeline.ts';
import { FAILED, lineOf, PLAIN_ALLOW, subjectOf, type VerdictLine } from '../processors/replay/verdict-row.ts';
import type { Stored, VerdictFilter } from '../store/queries.ts';
import type { Progress, VerdictRow } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { checkFilter } from './check-filter.ts';

export type { VerdictLine };

type Verdict = Stored<VerdictRow>;
type Position = Pick<Verdict, 'time' | 'identity' | 'cluster' | 'scenario'>;

const WINDOW_BYTES = 32 * 2 ** 20;

const compare = (a: Position, b: Position): number =>
  a.time - b.time ||
  a.identity - b.identity ||
  compareNames(a.cluster, b.cluster) ||
  compareNames(a.scenario, b.scenario);

/** Every verdict that the filter lets through, in time order. */
export function* verdictLines(store: Store, filter: VerdictFilter): Generator<VerdictLine> {
  for (const verdict of verdictsOf(store, filter, 5000)) yield lineOf(verdict);
}

/** A page of verdicts. `next` is the cursor of the one after, or null at the end. */
export function verdictPage(
  store: Store,
  filter: VerdictFilter,
  limit: number,
  cursor?: string,
): { items: VerdictLine[]; next: string | null } {
  const after = cursor === undefined ? undefined : decodeCursor(cursor);
  const since = after ? Math.max(after.time, filter.since ?? 0) : filter.since;
  return store.db.transaction(() => {
    checkFilter(store, filter);
    const page: Verdict[] = [];
    for (const verdict of verdictsOf(store, { ...filter, since }, limit + 2)) {
      if (after && compare(verdict, after) <= 0) continue;
      if (page.length === limit) return { items: page.map(lineOf), next: encodeCursor(page.at(-1) as Verdict) };
      page.push(verdict);
    }
    return { items: page.map(lineOf), next: null };
  });
}

const encodeCursor = ({ time, identity, cluster, scenario }: Position): string =>
  Buffer.from(JSON.stringify([time, identity, cluster, scenario])).toString('base64url');

function decodeCursor(cursor: string): Position {
  try {
    const [time, identity, cluster, scenario] = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    if (Number.isInteger(time) && Number.isInteger(identity))
      return { time, identity, cluster: `${cluster}`, scenario: `${scenario}` };
  } catch {
    // Refused below, like any other text that no page gave.
  }
  throw new InputError('the cursor is not one that a page of verdicts gave');
}

function verdictsOf(store: Store, filter: VerdictFilter, batch: number): Iterable<Verdict> {
  const judged = store.results
    .progress()
    .filter(
      ({ scenario, cluster }) =>
        scenario && (filter.scenarios?.includes(scenario) ?? true) && cluster === (filter.cluster ?? cluster),
    );
  const scenarios = [...new Set(judged.map(({ scenario }) => scenario))];
  // Only a plain allow has no row, and it names no workload or plugin.
  const hasRows =
    (filter.verdict ?? 'allow') !== 'allow' || filter.workload !== undefined || filter.plugin !== undefined;
  const stored = scenarios.map((scenario) =>
    storedVerdicts(store, scenario, hasRows ? filter : { ...filter, verdict: undefined }, batch),
  );
  const clusters = hasRows ? [] : [...new Set(judged.map(({ cluster }) => cluster))];
  const plain = clusters.map((cluster) =>
    plainAllows(
      store,
      judged.filter((row) => row.cluster === cluster),
      filter,
      batch,
    ),
  );
  return (function* () {
    for (const verdict of merged([...stored, ...plain])) {
      if (verdict.verdict !== FAILED.verdict && verdict.verdict === (filter.verdict ?? verdict.verdict)) yield verdict;
    }
  })();
}

function* storedVerdicts(store: Store, scenario: string, filter: VerdictFilter, batch: number): Generator<Verdict> {
  let last: Verdict | undefined;
  for (let limit = batch; ; ) {
    const rows = store.queries.verdicts(scenario, { ...filter, since: last?.time ?? filter.since }, limit);
    const fresh = rows.filter((row) => !last || compare(row, last) > 0);
    yield* fresh;
    if (rows.length < limit) return;
    // More verdicts than a batch may share one time.
    if (fresh.length === 0) limit *= 2;
    last = fresh.at(-1) ?? last;
  }
}

/** An allow for each request of one cluster's history that really succeeded, as far as each scenario has been replayed. */
function* plainAllows(
  store: Store,
  judged: readonly Progress[],
  filter: VerdictFilter,
  batch: number,
): Generator<Verdict> {
  const { history } = store;
  const { cluster } = judged[0] as Progress;
  const { namespaces, id } = filter;
  const since = Math.max(filter.since ?? 0, store.horizons.timeOf(cluster));
  const until = Math.min(filter.until ?? Number.POSITIVE_INFINITY, Math.max(...judged.map((row) => row.until)));
  const lastBlock = Math.min(...judged.map((row) => row.lastBlock));
  const scenarios = judged.toSorted((a, b) => compareNames(a.scenario, b.scenario));
  const timeline = new Timeline(since);

  function* upTo(time: Micros): Generator<Verdict> {
    const rows = timeline.take(time, (namespace) => namespaces?.includes(namespace) ?? true);
    for (const window of windowsOf(
      rows.filter(({ outcome }) => outcome === Outcome.allowed),
      WINDOW_BYTES,
      batch,
    )) {
      loadLines(window);
      for (const row of window) yield* allowsOf(row);
    }
  }

  function* allowsOf(row: Row): Generator<Verdict> {
    const { time, identity, namespace } = row;
    const request = decodeRequest(row.line as Buffer);
    row.line = undefined;
    if (request.id !== (id ?? request.id)) return;
    const allow = {
      cluster,
      time,
      identity,
      id: request.id,
      namespace,
      workload: null,
      request: subjectOf(request),
      ...PLAIN_ALLOW,
    };
    for (const { scenario, until } of scenarios) if (time < until) yield { scenario, ...allow };
  }

  let added = 0;
  for (const span of history.spans(cluster, since)) {
    if (span.from >= until) break;
    if (span.id > lastBlock) continue;
    if (added++ % 4 === 0) yield* upTo(span.from);
    timeline.add(history.index(span.id), () => history.payload(span.id));
  }
  yield* upTo(until);
}

/** Merges sorted streams. Where several hold one position, the first stream's verdict stands. */
function* merged(streams: readonly Iterator<Verdict>[]): Generator<Verdict> {
  const next = (stream: Iterator<Verdict>): Verdict | undefined => stream.next().value;
  const heads = streams.map(next);
  for (;;) {
    let least: Verdict | undefined;
    for (const head of heads) if (head && (!least || compare(head, least) < 0)) least = head;
    if (!least) return;
    yield least;
    for (const [n, stream] of streams.entries()) {
      const head = heads[n];
      if (head && compare(head, least) === 0) heads[n] = next(stream);
    }
  }
}
