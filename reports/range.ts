import { InputError } from '../kube/input-error.ts';
import { formatTime, parseTime } from '../kube/time.ts';
import type { Finding } from '../processors/findings/finding.ts';
import type { ScenarioSummary } from '../processors/findings/namespace-summary.ts';
import type { Filter, VerdictCount } from '../store/queries.ts';
import type { Store } from '../store/store.ts';
import { groupBy, placeKey, sum } from './collections.ts';
import { shortTime } from './text/words.ts';

type Where = Pick<Finding, 'scenario' | 'cluster' | 'namespace'>;

const keyOf = ({ scenario, cluster, namespace }: Where): string => `${scenario}\0${placeKey(cluster, namespace)}`;
const total = (counts: readonly VerdictCount[]): number => sum(counts, ({ count }) => count);

/** Undefined when the filter sets no time range. */
export function rangeOf(store: Store, filter: Filter): Range | undefined {
  const { since = 0, until = Number.POSITIVE_INFINITY, cluster } = filter;
  if (filter.since === undefined && filter.until === undefined) return undefined;
  const logs = store.history.clusters().filter(({ name }) => name === (cluster ?? name));
  if (logs.some(({ from, to }) => from < until && to >= since)) return new Range(store, filter);
  const spans = logs.map(({ from, to }) => `from ${shortTime(formatTime(from))} to ${shortTime(formatTime(to))} UTC`);
  throw new InputError(
    `no event lies in that time range; ${spans[0] ? `the log runs ${spans[0]}` : 'there is no log'}`,
  );
}

/** Recounts what replay summed over the whole history, from the verdicts of one stretch of it. */
export class Range {
  readonly #filter: Filter;
  readonly #counts: Map<string, VerdictCount[]>;

  constructor(store: Store, filter: Filter) {
    this.#filter = filter;
    this.#counts = groupBy(store.queries.verdictCounts(filter), keyOf);
  }

  summary(where: Where, whole: ScenarioSummary): ScenarioSummary {
    const counts = this.#counts.get(keyOf(where)) ?? [];
    const denied = counts.filter(({ verdict }) => verdict === 'deny');
    const unknown = whole.unknown.map((it) => {
      const alike = counts.filter(({ reason }) => reason === it.reason);
      return { ...it, requests: total(alike), dryRuns: total(alike.filter(({ isDryRun }) => isDryRun)) };
    });
    return {
      ...whole,
      denied: total(denied),
      newlyDenied: total(denied.filter(({ wasRefused }) => !wasRefused)),
      newlyAllowed: total(counts.filter(({ verdict, wasRefused }) => verdict === 'allow' && wasRefused)),
      unknown: unknown.filter(({ requests, workloads }) => requests + workloads > 0),
    };
  }

  /** Undefined when it has no part in the range. A failing workload always has: its next pod fails all the same. */
  finding(whole: Finding): Finding | undefined {
    if (whole.action !== 'deny') return whole.status === 'failing' || this.#overlaps(whole) ? whole : undefined;
    const counts = (this.#counts.get(keyOf(whole)) ?? []).filter(
      ({ verdict, workload, plugin, isDryRun, isDebug }) =>
        verdict === 'deny' &&
        workload === whole.workload &&
        plugin === whole.plugin &&
        !isDryRun &&
        !isDebug === !whole.debug,
    );
    const requests = total(counts);
    if (requests === 0 && whole.status !== 'failing') return undefined;
    const latest = counts.toSorted((a, b) => a.last - b.last).at(-1);
    return {
      ...whole,
      requests,
      refusedAlready: total(counts.filter(({ wasRefused }) => wasRefused)),
      pods: Math.min(whole.pods, requests),
      firstSeen: latest && formatTime(Math.min(...counts.map(({ first }) => first))),
      lastSeen: latest && formatTime(latest.last),
      example: latest?.example,
    };
  }

  /** An Audit result has no verdict row, so it cannot be recounted. */
  #overlaps({ firstSeen = '', lastSeen = '' }: Finding): boolean {
    const { since = 0, until = Number.POSITIVE_INFINITY } = this.#filter;
    return parseTime(firstSeen) < until && parseTime(lastSeen) >= since;
  }
}
