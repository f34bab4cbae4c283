import { MILLI, Quantity, UNIT } from '../../kube/quantity.ts';
import { formatTime } from '../../kube/time.ts';
import { toYaml } from '../../kube/yaml.ts';
import type { NamespaceSummary } from '../../processors/findings/namespace-summary.ts';
import type { PeaksSummary } from '../../processors/usage/peaks.ts';
import { CHARTED, type Series } from '../../processors/usage/series.ts';
import type { Filter } from '../../store/queries.ts';
import { REAL } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import { checkFilter } from '../check-filter.ts';
import { placeKey } from '../collections.ts';
import { printable } from '../text/printable.ts';
import type { QuotaSizing, SizedEntry } from './types.ts';

export const DEFAULT_HEADROOM = 20;
const QUOTA_NAME = 'sized';

const MEBI = 2n ** 20n * UNIT;

/** For each namespace, its peaks over the whole history and a quota that has room for them. */
export function buildSizing(
  store: Store,
  filter: Pick<Filter, 'cluster' | 'namespaces'>,
  headroom = DEFAULT_HEADROOM,
): QuotaSizing {
  checkFilter(store, filter);
  const summaries = (kind: string) => store.queries.summaries(kind, { ...filter, scenarios: [REAL] });
  const deleted = summaries('namespace').filter(({ json }) => (JSON.parse(json) as NamespaceSummary).deleted);
  const gone = new Set(deleted.map(({ cluster, namespace }) => placeKey(cluster, namespace)));
  const namespaces = summaries('peaks').flatMap(({ cluster, namespace, json }) => {
    if (gone.has(placeKey(cluster, namespace))) return [];
    const summary: PeaksSummary = JSON.parse(json);
    // A chart is for a page about one namespace.
    const entries = Object.keys(summary.peaks).map((name) =>
      sized(name, summary, headroom, filter.namespaces !== undefined),
    );
    return {
      cluster,
      name: namespace,
      entries,
      isComplete: summary.isComplete,
      replaces: summary.quotas,
      formerQuotas: summary.formerQuotas,
      manifest: manifestOf(namespace, entries),
    };
  });
  return { headroom, namespaces };
}

function sized(
  name: string,
  { peaks, unspecified, series }: PeaksSummary,
  headroom: number,
  isCharted: boolean,
): SizedEntry {
  const { amount = '0', cause } = peaks[name] ?? {};
  const isBytes = /memory|storage|hugepages/.test(name);
  const peak = new Quantity(BigInt(amount), isBytes ? 'BinarySI' : 'DecimalSI');
  const wanted = new Quantity((peak.nanos * BigInt(Math.round(100 * (100 + headroom))) + 9999n) / 10_000n, peak.format);
  const limit = unspecified[name]
    ? undefined
    : wanted.roundUp(isBytes ? MEBI : name.endsWith('.cpu') ? 10n * MILLI : UNIT);
  return {
    name,
    peak: `${isBytes ? peak.roundUp(MEBI) : peak}`,
    ...(cause && { ...cause, time: formatTime(cause.time) }),
    limit: limit?.toString(),
    limitValue: limit?.toNumber(),
    unsetBy: unspecified[name],
    series: isCharted ? pointsOf(series, name) : undefined,
  } as SizedEntry;
}

function pointsOf({ step, points }: Series, name: string): SizedEntry['series'] {
  const n = (CHARTED as readonly string[]).indexOf(name);
  if (n < 0) return undefined;
  return points.flatMap(([start, highest, last], at): [number, number][] => {
    const falls = last[n] !== highest[n] && points[at + 1]?.[0] !== start + step;
    return [[start, highest[n] ?? 0], ...(falls ? [[start + step, last[n] ?? 0] as [number, number]] : [])];
  });
}

function manifestOf(namespace: string, entries: readonly SizedEntry[]): string {
  const hard = Object.fromEntries(entries.flatMap(({ name, limit }) => (limit ? [[name, limit]] : [])));
  const metadata = { name: QUOTA_NAME, namespace };
  return printable(toYaml({ apiVersion: 'v1', kind: 'ResourceQuota', metadata, spec: { hard } }));
}
