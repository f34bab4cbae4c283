import { API_VALIDATION, admit } from '../../admission/admit.ts';
import { ifKnown } from '../../admission/missing-evidence.ts';
import type { Evidence, Ruling, TraceEntry } from '../../admission/ruling.ts';
import { decodeRequest } from '../../ingest/request.ts';
import { clone } from '../../kube/json.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';
import type { Store } from '../../store/store.ts';
import { examine, partsOf } from '../replay/judge.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import type { Replay } from '../replay/observer.ts';
import { emptyNotes, type Trial } from '../replay/trial.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { claimName } from '../state/unnamed-pods.ts';
import type { Found } from './find.ts';
import { Stage } from './stage.ts';
import { type Read, WatchedCluster } from './watched-cluster.ts';

export interface TracedStep extends TraceEntry {
  readonly reads: readonly Read[];
  /** The object on its way into a mutator, and out of it. */
  readonly before?: KubeObject;
  readonly after?: KubeObject;
}

export interface Traced {
  readonly trial: Trial;
  /** For a `deletecollection`, the item that decided it. */
  readonly part: LoggedRequest;
  readonly ruling: Ruling | undefined;
  readonly steps: readonly TracedStep[];
  readonly assumptions: readonly string[];
}

export interface Trace {
  readonly replay: Replay;
  /** Undefined for a request that failed outside admission. */
  readonly logged: LoggedRequest | undefined;
  readonly traced: readonly Traced[];
}

/** Replays one request under each scenario, noting every step. */
export function traceRequest(store: Store, { cluster, row }: Found, scenarios: readonly Scenario[]): Trace {
  const stage = new Stage(store, cluster, row, scenarios);
  for (;;) {
    const replay = stage.play();
    const request = decodeRequest(row.line as Buffer);
    if (row.target.resource === 'pods' && request.name && (row.target.operation !== 'CREATE' || row.target.subresource))
      claimName(replay.state, request.namespace, request.name, row.target.subresource === 'binding');
    const logged = examine(request, row.target, replay);
    if (!logged) return { replay, logged, traced: [] };
    const shared = new Set<ResourceId>();
    const traced = replay.trials.map((trial) => {
      let last: Traced = { trial, part: logged, ruling: undefined, steps: [], assumptions: [] };
      for (const { logged: part } of partsOf(logged, logged.name, replay)) {
        const next = tracePart(part, trial, shared);
        if (next.ruling?.verdict === 'deny') return next;
        if (last.ruling?.verdict !== 'unknown') last = next;
      }
      return last;
    });
    if (!stage.include(shared)) return { replay, logged, traced };
  }
}

/** @param shared Gains the cluster-scoped resources that were looked up. */
function tracePart(part: LoggedRequest, trial: Trial, shared: Set<ResourceId>): Traced {
  const notes = emptyNotes();
  const world = trial.worldApart(part.request.namespace, notes);
  const steps: TracedStep[] = [];
  let reads: Read[] = [];
  let draft: (() => KubeObject) | undefined;
  let before = ifKnown(() => part.submitted());
  const evidence: Evidence = {
    record: part.record,
    target: part.target,
    namespace: part.namespace,
    submitted: () => part.submitted(),
    stored: () => part.stored(),
    complete: (object) => part.complete(object),
    attributes(phase, object) {
      // The first object asked for is the one that the scenario's mutators edit.
      draft ??= object;
      return part.attributes(phase, object);
    },
  };
  const cluster = new WatchedCluster(world.cluster, (read, from) => {
    if (!read.namespace) shared.add(read.resource);
    if (from === world.cluster) reads.push(read);
  });
  const trace = (entry: TraceEntry) => {
    const plugin = world.chain.find((step) => step.plugin.name === entry.plugin)?.plugin;
    const after = entry.phase === 'mutate' && draft ? clone(ifKnown(draft)) : undefined;
    // Steps that passed the request by have looked around too.
    const isOwn = ({ resource }: Read) =>
      plugin?.reads.includes(resource) || !world.chain.some((step) => step.plugin.reads.includes(resource));
    steps.push({ ...entry, reads: reads.filter(isOwn), before: after && before, after });
    [reads, before] = [[], after ?? before];
  };
  const ruling = admit(evidence, { ...world, cluster, trace });
  // No plugin stands for the API's own validation, between the two phases.
  const invalid = ruling.refusals.find(({ plugin }) => plugin === API_VALIDATION);
  if (invalid)
    trace({
      plugin: API_VALIDATION,
      phase: 'validate',
      basis: 'evaluated',
      outcome: 'denied',
      message: invalid.message,
    });
  return { trial, part, ruling, steps, assumptions: [...notes.assumptions] };
}
