import { Reason } from '../../ingest/reasons.ts';
import { InputError } from '../../kube/input-error.ts';
import { formatTime } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { Filter } from '../../store/queries.ts';
import { REAL } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import { sum } from '../collections.ts';
import { clusterCoverage, timeOf } from '../coverage.ts';
import { plural, shortTime } from '../text/words.ts';
import { OPEN, overlaps, type Range } from './range.ts';
import type { HistoryCoverage } from './types.ts';

const shown = (time: Micros): string => shortTime(formatTime(time));

/**
 * What the history spans, and what it cannot show of a range.
 * @throws {InputError} for a range outside the log, whose empty answer would read as all clear.
 */
export function historyCoverage(store: Store, filter: Filter, range: Range, at: Micros | undefined) {
  const names = store.inputs.clusterNames().filter((name) => name === (filter.cluster ?? name));
  const logs = store.history.clusters().filter(({ name }) => names.includes(name));
  const span: Range = {
    from: Math.min(...logs.map(({ from }) => from)),
    to: Math.max(0, ...logs.map(({ to }) => to + 1)),
  };
  if ((range.from > 0 || range.to < OPEN) && !overlaps(range, span)) {
    const log = logs.length > 0 ? `it runs from ${shown(span.from)} to ${shown(span.to)} UTC` : 'there is none';
    throw new InputError(`the log does not cover that time; ${log}`);
  }
  const clusters = names.map((name) => clusterCoverage(store, name, { since: range.from, until: range.to }));
  const progress = store.results.progress().filter(({ scenario }) => scenario === REAL);
  const caveats = clusters.flatMap(({ name, gaps, hasState }) => {
    const log = logs.find((it) => it.name === name);
    const concluded = progress.find(({ cluster }) => cluster === name)?.concluded ?? undefined;
    const sentences = [
      concluded === undefined && 'The first replay has not finished, so there is nothing to show yet.',
      concluded && log && concluded <= log.to && range.to > concluded && `Replay has only reached ${shown(concluded)}.`,
      !log && 'There is no log, so only the pods in the dump are known, and no change is.',
      !hasState &&
        'There is no dump, so pods and namespaces that were quiet throughout the log are unseen. Add one with "replay --state".',
      log && range.from > 0 && range.from < log.from && `Nothing before ${shown(log.from)} is covered.`,
      log && range.to < OPEN && range.to > log.to + 1 && `Nothing after ${shown(log.to)} is covered.`,
      gaps.length > 0 &&
        `The log has ${plural(gaps.length, 'gap')} in this time. What happened in a gap is unseen, and a pod deleted in one seems to run on.`,
    ];
    return sentences.flatMap((text) => (text ? [names.length > 1 ? `${name}: ${text}` : text] : []));
  });
  const lost = sum(store.history.unreadable(), ({ reason, count }) => (reason === Reason.unrelated ? 0 : count));
  if (lost > 0) caveats.push(`${plural(lost, 'unreadable event')} may hide writes.`);

  const coverage = (unknownPods: number): HistoryCoverage => ({
    ...{ since: timeOf(filter.since), until: timeOf(filter.until), at: timeOf(at), clusters },
    caveats: [
      ...caveats,
      ...(unknownPods > 0
        ? [
            `${plural(unknownPods, 'pod')} cannot be judged in full, for lack of a body. Log pod writes at level Request or above.`,
          ]
        : []),
    ],
  });
  return { coverage, span, logEnd: (cluster: string) => logs.find(({ name }) => name === cluster)?.to ?? 0 };
}
