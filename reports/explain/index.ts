import { ifKnown } from '../../admission/missing-evidence.ts';
import { ENFORCE_POLICY } from '../../admission/pod-security/record.ts';
import { seenByValidation } from '../../admission/rebuild.ts';
import { recordedCalls } from '../../admission/webhooks/record.ts';
import { decodeRequest } from '../../ingest/request.ts';
import type { Request } from '../../ingest/types.ts';
import { InputError } from '../../kube/input-error.ts';
import { keysOfPointer } from '../../kube/paths.ts';
import { resourceId } from '../../kube/resources.ts';
import { formatTime } from '../../kube/time.ts';
import { type Found, findRequests, MOST_MATCHES } from '../../processors/explain/find.ts';
import { type Traced, traceRequest } from '../../processors/explain/trace.ts';
import { authorOfRequest } from '../../processors/findings/attribution.ts';
import { authorName } from '../../processors/findings/conclude.ts';
import { lineageOfRequest } from '../../processors/findings/workloads.ts';
import { MASK, privateValues } from '../../processors/replay/masking.ts';
import { lineOf } from '../../processors/replay/verdict-row.ts';
import { emptyScenario, type Scenario } from '../../processors/scenario/scenario.ts';
import { objectOf, parseObject } from '../../processors/state/entry.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { checkFilter } from '../check-filter.ts';
import { changeAt, masked } from './masked.ts';
import { passageOf } from './passage.ts';
import type { ExplainedRequest, Explanation, Injection } from './types.ts';

const NOT_WHOLE =
  'This history is long, so it was not searched for other requests with this id that were plainly allowed. Narrow it with --since and --until to search in full.';

/** Follows each request with this id through the chain, under the database's scenarios. It only reads. */
export function explain(store: Store, id: string, filter: Filter = {}): Explanation {
  if (!id) throw new InputError('give the id of a request, as "verdicts" and "history" show it');
  return store.db.transaction(() => {
    checkFilter(store, filter);
    const scenarios = store.inputs.scenarios().filter(({ name }) => filter.scenarios?.includes(name) ?? true);
    const { found, isWhole } = findRequests(store, id, filter);
    const tooMany = `Only the first ${MOST_MATCHES} requests with this id are shown. Choose with -n, --since and --until.`;
    return {
      id,
      matches: found.slice(0, MOST_MATCHES).map((match) => explained(store, match, scenarios)),
      caveats: [...(isWhole ? [] : [NOT_WHOLE]), ...(found.length > MOST_MATCHES ? [tooMany] : [])],
    };
  });
}

function explained(store: Store, match: Found, scenarios: readonly Scenario[]): ExplainedRequest {
  const { cluster, row } = match;
  const request = decodeRequest(row.line as Buffer);
  const { id, time, namespace, status, subresource } = request;
  const { replay, logged, traced } = traceRequest(store, match, scenarios.length > 0 ? scenarios : [emptyScenario('')]);
  const { state } = replay;
  const home = state.entry('namespaces', '', namespace);
  const labels = objectOf(home)?.metadata?.labels;
  const object = logged && traced[0] && ifKnown(() => seenByValidation(logged, (traced[0] as Traced).trial));
  const storedUnder = (scenario: string) => {
    const rows = store.queries.verdicts(scenario, { cluster, id, since: time, until: time + 1 });
    const stored = rows.find(({ identity }) => identity === row.identity);
    return stored && lineOf(stored);
  };
  return {
    ...{ time: formatTime(time), cluster, user: request.user.username, impersonator: request.impersonator },
    ...{ userAgent: request.userAgent, operation: (logged?.target ?? request).operation },
    resource: [resourceId(request), subresource].filter(Boolean).join('/'),
    ...{ namespace, name: logged?.name ?? request.name, dryRun: request.dryRun || undefined },
    workload: logged && lineageOfRequest(logged, state).workload,
    author: logged && authorName(authorOfRequest(logged, state.touch(namespace), state)),
    actual: status && { code: status.code, message: status.code < 400 ? undefined : refusalOf(request) },
    namespaceLabels: labels && { labels, source: home?.dumpedAt === undefined ? 'log' : 'dump' },
    enforced: request.annotations[ENFORCE_POLICY],
    injections: injectionsOf(request),
    object: object ? masked(object) : undefined,
    scenarios: traced.slice(0, scenarios.length).map((it) => passageOf(it, state, storedUnder(it.trial.scenario.name))),
  };
}

/** A validation error or a webhook may quote any value that was sent. */
function refusalOf(request: Request): string | undefined {
  const values = privateValues(parseObject(request.requestJson())).sort((a, b) => b.length - a.length);
  return values.reduce((text, value) => text?.replaceAll(value, MASK), request.status?.message);
}

function injectionsOf({ annotations }: Request): Injection[] {
  return recordedCalls(annotations)
    .filter(({ mutated }) => mutated)
    .map(({ configuration, webhook, patch = [] }) => ({
      configuration,
      webhook,
      changes: patch.map(({ op, path, value }) => changeAt(`${op}`, keysOf(`${path}`), value)),
    }));
}

const keysOf = (pointer: string) => keysOfPointer(pointer).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
