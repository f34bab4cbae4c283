import { groupBy, sum } from './collections.ts';
import { replayOf, type Survey } from './survey.ts';
import { duration, listed, plural, shortTime } from './text/words.ts';
import type { BlindSpot, ClusterCoverage, Coverage, Unknown } from './types.ts';

const MOST_NAMED = 5;

/** Puts into words all that could hide a denial. */
export function blindSpotsOf(coverage: Omit<Coverage, 'blindSpots'>, survey: Survey): BlindSpot[] {
  const { clusters, unknown, unreadable } = coverage;
  const where = (some: readonly ClusterCoverage[]) => {
    const names = some.map(({ name }) => name);
    return clusters.length > 1 ? ` for ${listed(names, MOST_NAMED)}` : '';
  };
  const stateless = clusters.filter(({ hasState }) => !hasState);
  const silent = clusters.filter(({ from }) => !from);
  const spots: [BlindSpot['kind'], string | false][] = [
    [
      'no-state',
      stateless.length > 0 &&
        `No --state with workloads${where(stateless)}: those that were quiet throughout the log are unseen. "kube-whatif snapshot" dumps them.`,
    ],
    ...replaySpots(survey).map((text) => ['replay', text] as ['replay', string]),
    [
      'no-log',
      silent.length > 0 &&
        `No audit log${where(silent)}: only what exists now is judged, not the Jobs, bare pods and debug sessions that came and went.`,
    ],
  ];
  for (const [reason, alike] of groupBy(unknown, ({ reason }) => reason)) {
    spots.push(['unknown', `${unjudged(alike)} could not be judged: ${reason.replace(/\.$/, '')}.`]);
  }
  for (const { scenario, kind, name, unknown } of survey.tried.flatMap(({ untested }) => untested)) {
    const why =
      unknown > 0 ? `the ${plural(unknown, 'request')} that it matched lacked evidence` : 'it matched nothing';
    spots.push(['untested', `${kind} ${name} of ${scenario} is untested: ${why}.`]);
  }
  for (const { reason, count, places, mayHideWrites } of unreadable) {
    const place = places[0] ? ` (${count > 1 ? 'first at ' : ''}${places[0]})` : '';
    spots.push([
      'unreadable',
      mayHideWrites && `${plural(count, 'unreadable record')} may hide writes: ${reason}${place}.`,
    ]);
  }
  for (const cluster of clusters) spots.push(['gap', gapSpot(cluster, where([cluster]))]);
  return spots.flatMap(([kind, text]) => (text ? [{ kind, text }] : []));
}

export function replaySpots({ tried, clusters }: Pick<Survey, 'tried' | 'clusters'>): string[] {
  if (clusters.length === 0) return ['Nothing has been read yet.'];
  if (tried.length === 0) return ['No scenario has been replayed: "kube-whatif replay --scenario" adds one.'];
  return [...groupBy(tried, replayOf)].flatMap(([replay, some]) => {
    const names = listed(some.map(({ scenario }) => scenario.name));
    const lag = replay === 'behind' ? 'is behind the history' : 'has not finished';
    return replay === 'complete'
      ? []
      : [`The replay of ${names} ${lag}, so denials may be missing. Wait for "serve", or run "kube-whatif replay".`];
  });
}

/** Scenarios mostly stumble on the same requests, so the greatest count is given, not the sum. */
function unjudged(alike: readonly Unknown[]): string {
  const most = (field: 'requests' | 'workloads') => Math.max(...alike.map((it) => it[field]));
  const [requests, workloads] = [most('requests'), most('workloads')];
  return [requests && plural(requests, 'request'), workloads && plural(workloads, 'workload')]
    .filter(Boolean)
    .join(' and ');
}

function gapSpot({ gaps }: ClusterCoverage, where: string): string | false {
  const seconds = ({ from, to }: (typeof gaps)[number]) => (Date.parse(to) - Date.parse(from)) / 1000;
  const [longest] = gaps.toSorted((a, b) => seconds(b) - seconds(a));
  if (!longest) return false;
  const which = gaps.length > 1 ? ` in ${gaps.length} gaps, the longest` : '';
  return `The log${where} has no event for ${duration(sum(gaps, seconds))}${which} from ${shortTime(longest.from)} UTC.`;
}
