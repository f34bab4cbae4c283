import type { Ruling } from '../../admission/ruling.ts';
import { isEqual } from '../../kube/json.ts';
import type { Pod } from '../../kube/pod.ts';
import { remembering } from '../../kube/remember.ts';
import { resourceId } from '../../kube/resources.ts';
import type { Micros, ResourceId, Target } from '../../kube/types.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import type { Judged, Observer, Replay } from '../replay/observer.ts';
import { emptyNotes, scenarioKey, type Trial } from '../replay/trial.ts';
import type { Space } from '../state/cluster-state.ts';
import type { Author } from '../state/entry.ts';
import { authorOfRequest } from './attribution.ts';
import { concludeFindings } from './conclude.ts';
import type { Finding } from './finding.ts';
import { missingPods } from './missing-pods.ts';
import { blameInjectors, failsBaseline, type Objection, objectionsOf } from './objection.ts';
import { lineageOfRequest } from './workloads.ts';

/** One plugin's objections to one workload so far. */
export interface Case {
  objection: Objection;
  readonly isDebug: boolean;
  /** The kind of request last objected to, and its object. */
  kind: string;
  resource: ResourceId;
  name: string;
  /** False once a later request of that kind has passed. */
  stands: boolean;
  requests: number;
  refusedAlready: number;
  /** The pods that really came to be, and for each run of retries, the most that were missing. */
  pods: number;
  missing: Map<string, number> | undefined;
  readonly firstSeen: Micros;
  lastSeen: Micros;
  example: string;
  author: Author | undefined;
  blame: Pick<Finding, 'injectedBy' | 'templatePasses'>;
  failsBaseline: boolean | undefined;
  isStatic: boolean;
}

/** What one scenario has made of one namespace's requests. */
export interface Docket {
  /** By workload. */
  readonly cases: Map<string, Case[]>;
  /** The kinds of request that some case is about. */
  readonly kinds: Set<string>;
  denied: number;
  /** Denied here and allowed in reality, and the reverse. */
  newlyDenied: number;
  newlyAllowed: number;
  /** By reason. A dry run counts under `dryRuns` too, as it cannot make a namespace unsafe. */
  readonly unknown: Map<string, { plugin: string; requests: number; dryRuns: number }>;
}

const DOCKET = scenarioKey('docket');

export const docketOf = (space: Space, trial: Trial): Docket =>
  trial.section(space, DOCKET, () => ({
    cases: new Map(),
    kinds: new Set(),
    denied: 0,
    newlyDenied: 0,
    newlyAllowed: 0,
    unknown: new Map(),
  }));

export const POD_CREATE = 'pods CREATE';

/** Creating an object and updating it are one kind, except for a pod, where an update cannot mend anything. */
const kindOf = remembering(1000, (target: Target): string => {
  const { operation, subresource } = target;
  const resource = resourceId(target);
  const isWrite = resource !== 'pods' && (operation === 'CREATE' || operation === 'UPDATE');
  return `${subresource ? `${resource}/${subresource}` : resource} ${isWrite ? 'WRITE' : operation}`;
});

/** Rolls verdicts up into findings. */
export const findings: Observer = {
  judged(judged, replay) {
    const { logged, space, rulings } = judged;
    const kind = kindOf(logged.target);
    let n = 0;
    for (const trial of replay.trials) {
      const ruling = rulings[n++];
      const docket = docketOf(space, trial);
      if (ruling) count(docket, ruling, logged);
      if ((!ruling && !docket.kinds.has(kind)) || logged.request.dryRun) continue;

      const passes = (ruling?.verdict ?? 'allow') === 'allow';
      if (docket.kinds.has(kind) && (passes || !logged.record.denial)) {
        for (const earlier of docket.cases.get(lineageOfRequest(logged, replay.state).workload) ?? []) {
          // A real refusal is over once a like request really passes, whatever the scenario makes of that one.
          if (earlier.kind === kind && (passes || earlier.refusedAlready === earlier.requests)) earlier.stands = false;
        }
      }
      if (ruling) for (const objection of objectionsOf(ruling, logged)) file(objection, ruling, judged, trial, replay);
    }
  },
  conclude: concludeFindings,
};

function count(docket: Docket, { verdict, doubt }: Ruling, { request, record }: LoggedRequest): void {
  if (verdict === 'deny') docket.denied++;
  if (verdict === 'deny' && !record.denial) docket.newlyDenied++;
  if (verdict === 'allow' && record.denial) docket.newlyAllowed++;
  if (verdict === 'unknown' && doubt) countUnknown(docket, doubt, request.dryRun);
}

export function countUnknown(docket: Docket, doubt: NonNullable<Ruling['doubt']>, isDryRun: boolean): void {
  const counts = docket.unknown.get(doubt.reason) ?? { plugin: doubt.plugin, requests: 0, dryRuns: 0 };
  counts.requests++;
  if (isDryRun) counts.dryRuns++;
  docket.unknown.set(doubt.reason, counts);
}

function file(
  objection: Objection,
  ruling: Ruling,
  { logged, space, key }: Judged,
  trial: Trial,
  replay: Replay,
): void {
  const { state, minor } = replay;
  const { request, record, resource } = logged;
  const { owner, workload } = lineageOfRequest(logged, state);
  const { cases, kinds } = docketOf(space, trial);
  const siblings = cases.get(workload) ?? [];
  const isDebug = logged.target.subresource === 'ephemeralcontainers';
  const earlier = siblings.find(
    (it) =>
      it.objection.plugin === objection.plugin && it.objection.action === objection.action && it.isDebug === isDebug,
  );
  const kind = kindOf(logged.target);
  const world = () => trial.worldApart(space.name, emptyNotes());
  // Most pods repeat the one before, and so does all that is worked out from them.
  const isRepeat = earlier !== undefined && isEqual(earlier.objection.causes, objection.causes);
  const failsAlready = earlier?.failsBaseline || (isRepeat ? earlier.failsBaseline : undefined);
  const filed: Case = {
    objection,
    isDebug,
    kind,
    resource,
    name: key,
    stands: true,
    requests: (earlier?.requests ?? 0) + 1,
    refusedAlready: (earlier?.refusedAlready ?? 0) + Number(record.denial !== undefined),
    pods: earlier?.pods ?? 0,
    missing: earlier?.missing,
    firstSeen: earlier?.firstSeen ?? request.time,
    lastSeen: request.time,
    example: request.id,
    author: authorOfRequest(logged, space, state),
    blame: isRepeat ? earlier.blame : blameInjectors(objection, logged, world, replay),
    failsBaseline: failsAlready ?? failsBaseline(objection, ruling, logged, minor),
    isStatic: owner?.startsWith('Node/') ?? false,
  };
  if (earlier) siblings[siblings.indexOf(earlier)] = filed;
  else cases.set(workload, [...siblings, filed]);
  kinds.add(kind);

  if (kind === POD_CREATE && !record.denial) filed.pods++;
  else if (resource === 'pods') {
    const pod = kind === POD_CREATE ? (logged.sent() as Pod | undefined) : undefined;
    const { slot, count } = missingPods(pod, request.name || request.id, space.name, state);
    filed.missing ??= new Map();
    filed.missing.set(slot, Math.max(count, filed.missing.get(slot) ?? 0));
  }
}
