import { EXEMPT } from '../../admission/pod-security/record.ts';
import type { Pod } from '../../kube/pod.ts';
import { parseTime } from '../../kube/time.ts';
import { REAL } from '../../store/results.ts';
import { authorOfRequest, entryOfWorkload } from '../findings/attribution.ts';
import { authorName } from '../findings/conclude.ts';
import { requester } from '../findings/workloads.ts';
import { ifRealityIsRecorded, type Judged, type Observer, type Replay } from '../replay/observer.ts';
import type { Space } from '../state/cluster-state.ts';
import { type Entry, hasBody, peek } from '../state/entry.ts';
import { hasFinished } from '../state/pod-gist.ts';
import { type Conformance, conformanceOf, recordedConformance } from './conformance.ts';
import {
  type Conduct,
  isStandIn,
  type Life,
  nameLatest,
  noteNameless,
  prefixOf,
  type Run,
  type Running,
  rename,
  runningIn,
  shownEarly,
} from './running.ts';

/** The kind of a fact when a pod's run ends, and of a summary for the runs that have not. Each holds a list of `Runs`. */
export const RUNS = 'runs';

/** Pods that are alike. */
export interface Runs extends Conduct {
  readonly pods: Life[];
}

/** Notes when each pod ran and which standards it met, whatever the scenarios are. */
export const runs: Observer = {
  isNeeded: ifRealityIsRecorded,

  judged({ logged, space, key }, { state }) {
    // At level Metadata, nothing else tells the name that the server made up.
    if (logged.target.subresource === 'binding' && !runningIn(space).has(key)) nameLatest(space, key, state.now);
  },

  changed({ resource, namespace, name, before, after, formerName }, cause, replay) {
    if (resource !== 'pods') return;
    const { state, logStart } = replay;
    const space = state.touch(namespace);
    const running = runningIn(space);
    const { operation, subresource } = cause?.logged.target ?? {};
    if (formerName) rename(space, formerName, name);

    if (after && operation === 'CREATE' && !subresource) {
      const early = shownEarly(space, name, state.now, logStart);
      if (early === undefined) end(space, name, replay);
      if (early === undefined && isStandIn(name)) noteNameless(space, name, state.now);
      // A dump may show what the log does not.
      const shown = early === undefined ? undefined : state.entry(resource, namespace, early);
      running.set(early ?? name, begin(early ?? name, shown ?? after, undefined, cause, space, replay));
      return;
    }

    let known = running.get(name) ?? (cause || before || !after ? undefined : nameLatest(space, name, state.now));
    if (!after || hasFinished(after)) return end(space, name, replay);
    if (known ? known.isUnseen && hasBody(after) : !before) {
      known = begin(name, after, known, undefined, space, replay);
      running.set(name, known);
    }
    if (known && (cause ? subresource === 'ephemeralcontainers' : after.json?.includes('"ephemeralContainers"')))
      addDebuggers(known, peek<Pod>(after), cause, replay);
  },

  conclude(space, out) {
    const alike = new Map<string, Runs>();
    for (const { conduct, life } of [...runningIn(space).values()].flatMap(runsOf)) {
      const key = JSON.stringify(conduct);
      if (!alike.get(key)?.pods.push(life)) alike.set(key, { ...conduct, pods: [life] });
    }
    if (alike.size > 0) out.summary(REAL, RUNS, [...alike.values()]);
  },
};

const runsOf = ({ pod, debug }: Running): Run[] => [pod, ...(debug?.values() ?? [])];

function end(space: Space, name: string, replay: Replay): void {
  const known = runningIn(space).get(name);
  if (!known) return;
  runningIn(space).delete(name);
  for (const { conduct, life } of runsOf(known)) {
    const ended: Runs = { ...conduct, pods: [[life[0], life[1], life[2], replay.state.now]] };
    replay.fact(REAL, space.name, RUNS, [ended]);
  }
}

function begin(
  name: string,
  entry: Entry,
  earlier: Running | undefined,
  create: Judged | undefined,
  space: Space,
  replay: Replay,
): Running {
  const { state, minor, logStart } = replay;
  const workload = entry.workload?.replace(/^(Pod\/[^/]*)\/.*/, '$1') ?? `Pod/${prefixOf(name)}`;
  const pod = create?.logged.storedLikeness ?? peek<Pod>(entry);
  const spec = pod?.spec?.ephemeralContainers ? { ...pod.spec, ephemeralContainers: undefined } : pod?.spec;
  const conduct: Conduct = {
    workload,
    author: authorName(entryOfWorkload(workload, space, state)?.author),
    ...earlier?.pod.conduct,
    ...(earlier && { workload }),
    ...(create && origin(create, replay)),
    ...(spec
      ? conformanceOf(pod?.metadata, spec, minor)
      : recordedConformance(create?.logged.request.annotations ?? {}, minor)),
  };
  const from = create ? state.now : parseTime(pod?.metadata?.creationTimestamp ?? '') || Math.min(logStart, state.now);
  const life: Life = earlier?.pod.life ?? [prefixOf(name), create?.logged.request.id ?? '', from];
  return { ...earlier, pod: { conduct, life }, isUnseen: !spec };
}

function origin({ logged, space }: Judged, { state }: Replay): Pick<Conduct, 'author' | 'exempt'> {
  const exemption = logged.request.annotations[EXEMPT];
  return {
    author: authorName(authorOfRequest(logged, space, state)),
    exempt: exemption ? { exemption, by: requester(logged) } : undefined,
  };
}

/** A debug container is judged as if it were alone in the pod, so that neither it nor its host answers for the other. */
function addDebuggers(host: Running, pod: Pod | undefined, cause: Judged | undefined, replay: Replay): void {
  const { state, minor } = replay;
  const [name, , born] = host.pod.life;
  const { securityContext, os, hostUsers, ephemeralContainers } = pod?.spec ?? {};
  const add = (key: string, conformance: Conformance) => {
    const { workload } = host.pod.conduct;
    const conduct: Conduct = { workload, debug: true, ...(cause && origin(cause, replay)), ...conformance };
    const life: Life = cause ? [name, cause.logged.request.id, state.now] : [name, '', born];
    host.debug = (host.debug ?? new Map()).set(key, { conduct, life });
  };
  if (!pod?.spec && cause) add(`/${cause.identity}`, recordedConformance(cause.logged.request.annotations, minor));
  for (const container of ephemeralContainers ?? []) {
    const known = host.debug?.get(container.name);
    // The log tells better than a dump when it was added, and by whom.
    const isBetter = known?.life[1] === '' && cause && container === ephemeralContainers?.at(-1);
    if (known && !isBetter) continue;
    add(container.name, conformanceOf(undefined, { securityContext, os, hostUsers, containers: [container] }, minor));
  }
}
