import type { Event } from 'kubernetes-types/core/v1.js';
import { InputError } from '../../kube/input-error.ts';
import { SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import { aggregate } from '../aggregate.ts';
import { Field } from '../field.ts';
import type { Attributes, Plugin } from '../plugin.ts';
import { on } from './shared/requests.ts';

const DEFAULT_CACHE_SIZE = 4096;

/** For each type of limit, what its buckets are keyed by. */
const KEYS = {
  Server: () => '',
  Namespace: (request: Attributes) => request.namespace,
  User: (request: Attributes) => request.user.username,
  SourceAndObject(request: Attributes) {
    const { source, involvedObject: about } = request.object<Event>();
    return [
      source?.component,
      source?.host,
      about?.kind,
      about?.namespace,
      about?.name,
      about?.uid,
      about?.apiVersion,
    ].join('');
  },
};

interface Limit {
  readonly type: keyof typeof KEYS;
  readonly qps: number;
  readonly burst: number;
  readonly cacheSize: number;
}

/** Token buckets by key, the least recently used first. */
type Buckets = Map<string, { tokens: number; time: Micros }>;

/** Limits how fast core Events are written, with token buckets that refill on the log's clock. */
export const eventRateLimit: Plugin = {
  name: 'EventRateLimit',
  onByDefault: false,
  reads: [],
  refusals: { validate: /^Too many requests: \[?limit reached on type / },
  create({ configuration }) {
    const limits = readLimits(new Field(configuration));
    return {
      needsWholeCluster: true,
      // Writes through the events.k8s.io API are another kind to the server, and escape the limit.
      handles: on('events', 'CREATE', 'UPDATE'),
      validate(request, context) {
        if (request.dryRun) return;
        context.assume('One API server received all events. EventRateLimit counts on each server separately.');
        const memory = context.memory('cluster', () => limits.map((): Buckets => new Map()));
        // Each limit takes its token even when another refuses.
        const reached = limits.flatMap((limit, index) => {
          const key = KEYS[limit.type](request);
          return take(memory[index] ?? new Map(), key, limit, request.time) ? [] : [{ type: limit.type, key }];
        });
        if (!reached.length) return;
        const causes = reached.map(({ type, key }) => `limit reached on type ${type} for key ${key}`);
        const reasons = reached.map(({ type }) => ({ summary: `${type} event rate limit` }));
        return { code: 429, message: `Too many requests: ${aggregate(causes)}`, reasons };
      },
    };
  },
};

function take(buckets: Buckets, key: string, { qps, burst, cacheSize }: Limit, time: Micros): boolean {
  const last = buckets.get(key) ?? { tokens: burst, time };
  const tokens = Math.min(burst, last.tokens + ((time - last.time) * qps) / SECOND);
  buckets.delete(key);
  buckets.set(key, { tokens: tokens >= 1 ? tokens - 1 : tokens, time });
  if (buckets.size > cacheSize) buckets.delete(buckets.keys().next().value ?? key);
  return tokens >= 1;
}

function readLimits(root: Field): Limit[] {
  const list = root.only('apiVersion', 'kind', 'limits').get('limits');
  if (!list.items().length)
    throw new InputError('EventRateLimit needs an AdmissionConfiguration with at least one entry in limits.');
  return list.items().map((item) => ({
    type: item
      .only('type', 'qps', 'burst', 'cacheSize')
      .get('type')
      .oneOf('Server', 'Namespace', 'User', 'SourceAndObject'),
    qps: item.get('qps').integer(1),
    burst: item.get('burst').integer(1),
    cacheSize: item.get('cacheSize').optional()?.integer(0) || DEFAULT_CACHE_SIZE,
  }));
}
