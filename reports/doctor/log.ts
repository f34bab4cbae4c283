import { openIndex, readLines } from '../../ingest/block.ts';
import { TRUNCATED } from '../../ingest/cut-event.ts';
import { levelOf } from '../../ingest/line.ts';
import { decodeRequest } from '../../ingest/request.ts';
import { type BlockIndex, Outcome } from '../../ingest/types.ts';
import { METADATA_LOST } from '../../ingest/wrappers/elastic.ts';
import { compareNames } from '../../kube/names.ts';
import { resourceId } from '../../kube/resources.ts';
import type { Target } from '../../kube/types.ts';
import type { Store } from '../../store/store.ts';
import { buildCoverage } from '../coverage.ts';
import { grouped } from '../text/words.ts';
import { answersOf, isSensitive, NEEDED, REQUEST_SUFFICES, rulesFor } from './questions.ts';
import type { Diagnosis, ResourceEvidence } from './types.ts';

/** The ways in which a write can lack its object. */
const LACKS = {
  metadataLevel: { note: 'logged without bodies', needsRule: true, isBlind: true },
  requestLevel: { note: 'logged without the stored object', needsRule: true, isBlind: false },
  lost: { note: 'truncated, or lost their bodies on the way', needsRule: false, isBlind: true },
  metadataLost: { note: 'lost their metadata in Elastic', needsRule: false, isBlind: false },
};
type Lack = keyof typeof LACKS;

interface Count {
  writes: number;
  /** Creates and updates. A delete or a connect needs no body. */
  carrying: number;
  readonly lacks: Map<Lack, number>;
}

/** Says what the history in a store can answer. */
export function diagnoseLog(store: Store): Diagnosis {
  const { events, reads, clusters, unreadable } = buildCoverage(store, {});
  const counts = new Map<string, Count>();
  for (const { name } of clusters) countWrites(store, name, counts);
  const resources = [...counts].map(([resource, count]) => evidenceOf(resource, count));
  const hasPods = counts.has('pods');
  if (!hasPods)
    resources.push({ resource: 'pods', writes: 0, objects: 'none', note: 'no write in this log', needsRule: true });
  resources.sort((a, b) => (b.writes ?? 0) - (a.writes ?? 0) || compareNames(a.resource, b.resource));

  const lacking = resources.filter(({ needsRule }) => needsRule).map(({ resource }) => resource);
  // A policy that has no bodies even for pods will have none for the resources that this log happens not to show.
  const rules = rulesFor(lacking.includes('pods') ? [...NEEDED, ...lacking] : lacking);
  const saw = (lack: Lack) => [...counts.values()].some(({ lacks }) => lacks.has(lack));
  const advice = [
    !hasPods && 'No pod was written. Take a longer log, or check the policy itself: kube-whatif doctor POLICY.yaml',
    counts.get('pods')?.lacks.has('metadataLevel') === true &&
      'Even without bodies, the server records violations in namespaces labelled pod-security.kubernetes.io/audit=restricted.',
    saw('lost') && "Bodies were cut. Check --audit-log-truncate-enabled and your log shipper's limit on line length.",
    saw('metadataLost') && "Elastic's pipeline drops metadata. Turn on preserve_original_event in the integration.",
    clusters.some(({ gaps }) => gaps.length > 0) && 'Writes in a gap are unseen. Add the logs of every API server.',
    'A log shows only what changed. For workloads that stayed quiet, add --state from kube-whatif snapshot.',
  ].filter((line) => line !== false);
  return { log: { events, reads, clusters, unreadable }, answers: answersOf(resources), resources, advice, rules };
}

const nameOf = (target: Target) => resourceId(target) + (target.subresource && `/${target.subresource}`);

/** Leaves out leases, events and routine status, and counts a request once however often it was delivered. */
function countWrites({ history }: Store, cluster: string, counts: Map<string, Count>): void {
  const seen = new Map<string, number>();
  for (const { id, from } of history.spans(cluster, 0)) {
    // Blocks come by their first request, so none from here on can repeat an earlier time.
    for (const [key, time] of seen) if (time < from) seen.delete(key);
    const index = openIndex(history.index(id));
    const carrying: number[] = [];
    index.times.forEach((time, row) => {
      const key = index.noise[row] ? undefined : `${time} ${index.identities[row]}`;
      if (!key || seen.has(key)) return;
      seen.set(key, time);
      const { count, target } = countOf(index, row, counts);
      count.writes++;
      if (target?.operation === 'CREATE' || target?.operation === 'UPDATE') carrying.push(row);
    });
    readLines(history.payload(id), index, carrying).forEach((line, n) => {
      const row = carrying[n] ?? 0;
      const { count } = countOf(index, row, counts);
      const lack = lackOf(line, index.outcomes[row] === Outcome.refused);
      count.carrying++;
      if (lack) count.lacks.set(lack, (count.lacks.get(lack) ?? 0) + 1);
    });
  }
}

function countOf(index: BlockIndex, row: number, counts: Map<string, Count>) {
  const target = index.targets[index.targetAt[row] ?? 0];
  const name = target ? nameOf(target) : '';
  const count = counts.get(name) ?? { writes: 0, carrying: 0, lacks: new Map() };
  counts.set(name, count);
  return { count, target };
}

function lackOf(line: Buffer, isRefused: boolean): Lack | undefined {
  const request = decodeRequest(line);
  if (request.annotations[TRUNCATED]) return 'lost';
  if (request.annotations[METADATA_LOST]) return 'metadataLost';
  const level = levelOf(line);
  if (level === 'Metadata') return 'metadataLevel';
  // The server logs no body of a request that it could not decode, and none of a refusal is stored.
  if (isRefused) return undefined;
  const isEnough = request.responseJson() ?? (REQUEST_SUFFICES.has(nameOf(request)) && request.requestJson());
  if (isEnough) return undefined;
  return level === 'Request' ? 'requestLevel' : 'lost';
}

function evidenceOf(resource: string, { writes, carrying, lacks }: Count): ResourceEvidence {
  const found = [...lacks].map(([lack, count]) => ({ ...LACKS[lack], count }));
  if (found.length === 0) return { resource, writes, objects: 'all', needsRule: false };
  const blind = found.reduce((sum, { isBlind, count }) => sum + (isBlind ? count : 0), 0);
  const notes = found.map(({ count, note }) => `${grouped(count)} ${note}`);
  return {
    resource,
    writes,
    objects: blind === carrying ? 'none' : 'some',
    note: notes.join('; ') + (isSensitive(resource) && lacks.has('metadataLevel') ? '; keep it so' : ''),
    needsRule: found.some(({ needsRule }) => needsRule) && !isSensitive(resource),
  };
}
