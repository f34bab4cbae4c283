import { OPEN_POLICY, PREFIX, parsePolicy, parseStandard, type Standard } from '../../admission/pod-security/policy.ts';
import { SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { LevelFact, LevelLabels, NamespaceWrite } from '../../processors/history/levels.ts';
import { OPEN } from './range.ts';
import type { Actor, LevelPeriod } from './types.ts';

/** The plugin reads labels from a cache, so a pod may still meet the old level this long after a write. */
const LAG = 5 * SECOND;

export type TimedFact = LevelFact & { readonly time: Micros };

/** A stretch of one namespace's life with one level. */
export interface Period {
  /** Zero when it began before the log. */
  from: Micros;
  to: Micros;
  readonly standard: Standard | undefined;
  readonly source?: LevelPeriod['source'];
  readonly labels?: LevelLabels;
  /** The write that began it. */
  readonly write?: NamespaceWrite;
  readonly by?: Actor;
}

interface Sighting {
  readonly time: Micros;
  readonly standard: Standard;
  readonly source: LevelPeriod['source'];
}

/** From one write of the Namespace to the next. Unless the log has a gap, its labels hold throughout. */
interface Segment {
  from: Micros;
  to: Micros;
  readonly write?: NamespaceWrite;
  labels?: LevelLabels;
  readonly annotations: Sighting[];
}

export const isSame = (a: Standard | undefined, b: Standard | undefined): boolean =>
  a?.level === b?.level && (a?.level === 'privileged' || a?.version === b?.version);

/**
 * One namespace's levels over time, a list for each of its lives. Neighbours may have the same `enforce` level.
 * @param defaults What the cluster is said to enforce where there is no label.
 */
export function livesOf(facts: readonly TimedFact[], defaults: Standard): Period[][] {
  const lives: TimedFact[][] = [[]];
  for (const fact of facts) {
    if (fact.is === 'create' && lives.at(-1)?.some(({ is }) => is !== 'dump')) lives.push([]);
    lives.at(-1)?.push(fact);
  }
  return lives.map((life, n) => periodsOf(life, lives[n + 1]?.[0]?.time ?? OPEN, defaults));
}

function periodsOf(facts: readonly TimedFact[], end: Micros, defaults: Standard): Period[] {
  const { segments, dumps } = segmentsOf(facts, end);
  // Pods in a namespace with no label show the cluster's real default.
  const bare = segments.find(({ labels, annotations }) => labels && !labels.enforce && annotations.length > 0);
  const fallback = bare?.annotations.at(-1)?.standard ?? defaults;
  const periods: Period[] = [];
  for (const segment of segments) {
    const { from, to, write, labels } = segment;
    const last = periods.at(-1)?.standard;
    const isStale = ({ time, standard }: Sighting) => write && time < from + LAG && isSame(standard, last);
    const isEarly = ({ time }: Sighting, n: number) => n > 0 && time > to - SECOND;
    const sightings = segment.annotations.filter((it, n) => !isStale(it) && !isEarly(it, n));
    const labelled = labels && sightingOf(labels, from, 'label', fallback);
    if (labelled && (write?.labels?.enforce || sightings.length === 0)) sightings.unshift(labelled);
    // A dump may already hold any later write, so it speaks only for the time after the last.
    const dump = segment === segments.at(-1) ? dumps.findLast(({ at }) => !write?.labels || at > from) : undefined;
    if (dump && (dump.labels.enforce || sightings.length === 0) && (sightings.length === 0 || dump.at > from))
      sightings.push(sightingOf(dump.labels, Math.max(dump.at, from), 'dump', fallback));
    sightings.sort((a, b) => a.time - b.time);

    const [first, ...rest] = sightings;
    let period: Period = {
      ...{ from, to, standard: first?.standard, source: first?.source },
      ...{ labels: labels ?? dump?.labels, write, by: write?.by },
    };
    periods.push(period);
    for (const { time, standard, source } of rest) {
      if (isSame(standard, period.standard)) continue;
      period.to = time;
      period = { from: time, to, standard, source };
      periods.push(period);
    }
  }
  return periods;
}

function segmentsOf(facts: readonly TimedFact[], end: Micros) {
  let segment: Segment = { from: 0, to: end, annotations: [] };
  let segments = [segment];
  const dumps: (TimedFact & { is: 'dump' })[] = [];
  for (const fact of facts) {
    const { time } = fact;
    if (fact.is === 'gone') segment.to = Math.min(segment.to, time);
    else if (fact.is === 'dump') {
      dumps.push(fact);
      if (!segment.write && time > 0 && segment.annotations.length === 0) segment.from ||= fact.createdAt ?? 0;
    } else if (fact.is === 'enforced') {
      const standard = parseStandard(fact.standard);
      if (standard) segment.annotations.push({ time, standard, source: 'annotation' });
    } else if (fact.labels || fact.touches !== false) {
      segment.to = time;
      segment.labels ??= fact.was ?? (fact.touches === false ? fact.labels : undefined);
      segment = { from: time, to: end, write: fact, labels: fact.labels, annotations: [] };
      segments = fact.is === 'create' ? [segment] : [...segments, segment];
    }
  }
  return { segments, dumps };
}

function sightingOf(labels: LevelLabels, time: Micros, source: Sighting['source'], enforce: Standard): Sighting {
  const prefixed = Object.fromEntries(Object.entries(labels).map(([key, value]) => [PREFIX + key, value]));
  const standard = parsePolicy(prefixed, { ...OPEN_POLICY, enforce }).enforce;
  return { time, standard, source: labels.enforce ? source : 'default' };
}
