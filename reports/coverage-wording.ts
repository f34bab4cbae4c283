import { unique } from './collections.ts';
import { duration, listed, plural, shortTime } from './text/words.ts';
import type { Coverage } from './types.ts';

const SOURCES = { flag: 'as given', log: 'from the log', default: 'assumed: set --kubernetes-version' };

/** What was read and how it was modelled, in a few sentences. */
export function summaryOf({ from, to, since, until, events, judged, clusters }: Coverage): string[] {
  const versions = unique(clusters.map(({ version, versionSource }) => `${version} (${SOURCES[versionSource]})`));
  const model = `Kubernetes ${listed(versions, 3)}${clusters.length > 1 ? `, ${clusters.length} clusters` : ''}`;
  if (!from || !to) return clusters.length > 0 ? [`The state alone, modelled on ${model}.`] : [];
  const end = shortTime(to).slice(from.slice(0, 10) === to.slice(0, 10) ? 11 : 0);
  const span = duration((Date.parse(to) - Date.parse(from)) / 1000);
  const bounds = [since && `from ${shortTime(since)}`, until && `before ${shortTime(until)}`].filter(Boolean);
  return [
    `${span} of log, ${shortTime(from)} to ${end} UTC: ${plural(events, 'event')}, ${plural(judged, 'write')} judged.`,
    `Modelled on ${model}.`,
    ...(bounds.length > 0 ? [`Only requests ${bounds.join(' and ')} UTC count below.`] : []),
  ];
}
