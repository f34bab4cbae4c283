import { EXEMPT } from '../../admission/pod-security/record.ts';
import { isFinished, type Pod } from '../../kube/pod.ts';
import { parseTime, SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import { REAL } from '../../store/results.ts';
import { authorOfRequest, entryOfWorkload } from '../findings/attribution.ts';
import { authorName } from '../findings/conclude.ts';
import { requester } from '../findings/workloads.ts';
import type { Judged, Observer, Replay } from '../replay/observer.ts';
import { type Change, type Space, sectionOf } from '../state/cluster-state.ts';
import { type Author, type Entry, hasBody, parseObject } from '../state/entry.ts';
import { type Conformance, conformanceOf, recordedConformance } from './conformance.ts';

/** The kind of a fact when a pod's run ends, and of a summary for the runs that have not. Each holds a list of `Runs`. */
export const RUNS = 'runs';

export interface Conduct extends Conformance {
  readonly workload: string;
  readonly author?: string;
  readonly debug?: true;
  readonly exempt?: { readonly exemption: string; readonly by: Author };
}

/** The id is empty when the log does not show the pod being made. */
export type Life = [pod: string, id: string, from: Micros, to?: Micros];

/** Pods that are alike. */
export interface Runs extends Conduct {
  readonly pods: Life[];
}

interface Run {
  readonly conduct: Conduct;
  readonly life: Life;
}

interface Running {
  pod: Run;
  /** Set while only annotations show what it is. */
  isUnseen: boolean;
  /** Its ephemeral containers, by name. */
  debug?: Map<string, Run>;
}

const runningIn = (space: Space) => sectionOf(space, RUNS, () => new Map<string, Running>());

/** Notes when each pod ran and which standards it met, whatever the scenarios are. */
export const runs: Observer = {
  changed(change, cause, replay) {
    if (change.resource !== 'pods') return;
    const { namespace, name, before, after, formerName } = change;
    const space = replay.state.touch(namespace);
    const running = runningIn(space);
    let known = running.get(formerName ?? name);
    if (known && formerName) {
      running.delete(formerName);
      running.set(name, known);
      known.pod.life[0] = name;
    }
    const isNew = cause?.logged.target.operation === 'CREATE' && !cause.logged.target.subresource;
    // Timestamps in objects are cut to the second, so a dump may show a pod just before the log makes it.
    if (isNew && known?.pod.life[1] === '' && replay.state.now - known.pod.life[2] < 2 * SECOND) known = undefined;
    if (known && (!after || isNew || hasFinished(after))) {
      running.delete(name);
      for (const { conduct, life } of runsOf(known)) {
        const ended: Runs = { ...conduct, pods: [[life[0], life[1], life[2], replay.state.now]] };
        replay.fact(REAL, namespace, RUNS, [ended]);
      }
      known = undefined;
    }
    if (!after) return;
    if (known ? known.isUnseen && hasBody(after) : isNew || (!before && !hasFinished(after))) {
      known = begin(change, after, known, isNew ? cause : undefined, space, replay);
      running.set(name, known);
    }
    const isDebugged = cause?.logged.target.subresource === 'ephemeralcontainers';
    if (known && (isDebugged || (!cause && after.json?.includes('"ephemeralContainers"'))))
      addDebuggers(known, podOf(after), cause, replay);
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

/** Leaves the entry as text, which the state holds far more cheaply. */
const podOf = (entry: Entry): Pod | undefined => (entry.object as Pod | undefined) ?? parseObject<Pod>(entry.json);

function hasFinished(entry: Entry): boolean {
  return (entry.json === undefined || /"phase":"(Succeeded|Failed)"/.test(entry.json)) && isFinished(podOf(entry));
}

function begin(
  { name }: Change,
  entry: Entry,
  earlier: Running | undefined,
  create: Judged | undefined,
  space: Space,
  replay: Replay,
): Running {
  const { state, minor, logStart } = replay;
  const { workload = `Pod/${name}` } = entry;
  const pod = (create?.logged.parsed as Pod | undefined) ?? podOf(entry);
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
  const life: Life = earlier?.pod.life ?? [name.replace(/\/.*/, ''), create?.logged.request.id ?? '', from];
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
