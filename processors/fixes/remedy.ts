import { API_VALIDATION } from '../../admission/admit.ts';
import { type Level, minorOf, parseStandard } from '../../admission/pod-security/index.ts';
import { podSpecErrors } from '../../admission/validation/pod-spec.ts';
import { applyStrategicPatch } from '../../kube/patch/index.ts';
import { containersOf, type Pod, type PodSpec, podTemplatePath } from '../../kube/pod.ts';
import { rememberingFrozen } from '../../kube/remember.ts';
import { type Finding, partsOfId } from '../findings/finding.ts';
import { type Forecast, outlookOf } from '../findings/forecast.ts';
import type { Standing } from '../findings/status.ts';
import { entryMetadata, POD_HOLDERS } from '../findings/workloads.ts';
import { imaginedAgain, imaginedCreate, takeAsWritten } from '../replay/imagined.ts';
import { emptyNotes } from '../replay/trial.ts';
import { outlineOf } from '../state/object-text.ts';
import { narrowestExemption } from './exemption.ts';
import { stepsFor } from './steps.ts';
import type { Owner, PatchStep, Remedy, Role } from './types.ts';

type Failure = Pick<Finding, 'author' | 'injectedBy' | 'static'>;

/** What is the same for all pods that are alike. `pod` is the first of them that was met. */
interface Mending {
  readonly pod: Pod;
  readonly steps: readonly PatchStep[];
  readonly patched: Pod;
  readonly invalid: readonly string[];
}

const mendingsOf = rememberingFrozen((_likeness: Pod) => new Map<string, Mending>());

const withSteps = (pod: Pod, steps: readonly PatchStep[]): Pod =>
  steps.reduce((earlier, { patch }) => applyStrategicPatch(earlier, patch), pod);

function mend(pod: Pod | undefined, checks: readonly string[], level: Level, minor: number): Mending | undefined {
  if (!pod?.spec) return undefined;
  const template = { metadata: { annotations: pod.metadata?.annotations }, spec: pod.spec };
  const steps = stepsFor(template, checks, level, minor);
  const patched = withSteps(pod, steps);
  const invalid = podSpecErrors(patched.spec, 'spec').map(({ detail }) => `${API_VALIDATION}: ${detail}`);
  return { pod, steps, patched: { ...patched, spec: Object.freeze({ ...patched.spec }) }, invalid };
}

/** Works out the patch for a workload whose next pod Pod Security refuses, and sends the patched pod through the chain. */
export function remedyOf(failure: Failure, { objection, logged }: Forecast, standing: Standing): Remedy | undefined {
  const { workload, trial, space, replay } = standing;
  const { request, target } = logged;
  const likeness =
    logged.likeness ?? outlineOf(request.requestJson() ?? '')?.likeness ?? (logged.sent() as Pod | undefined);
  const standard = parseStandard(/violates PodSecurity "([^"]+)"/.exec(objection.message)?.[1]);
  if (!likeness || !standard) return undefined;

  const checks = objection.causes.flatMap(({ rule }) => rule ?? []);
  const minor = minorOf(standard, replay.minor);
  const [known, key] = [mendingsOf(likeness), `${standard.level} ${minor} ${checks}`];
  const mending = known.get(key) ?? mend(logged.sent() as Pod | undefined, checks, standard.level, minor);
  if (!mending) return undefined;
  known.set(key, mending);
  const { pod, steps, patched, invalid } = mending;
  const own = () => withSteps(logged.sent() as Pod, steps);
  // Only a pod that exists has a name, and it has been through the mutators.
  const isBare = request.name !== '';
  const { username } = request;
  const next = isBare
    ? imaginedAgain(target, space.name, own(), username, replay)
    : imaginedCreate(target, space.name, '', () => JSON.stringify(own()), username, replay);
  next.assumeAnnotations(logged.annotations);
  takeAsWritten(next, replay, { metadata: logged.kin ?? {}, likeness: patched });
  const world = trial.worldApart(space.name, emptyNotes());
  const { forecasts, doubt } = outlookOf([next], world);
  const remaining = [
    ...invalid,
    ...forecasts.flatMap(({ objection: { action, causes } }) => (action === 'deny' ? causes : [])).map(inWords),
    ...(doubt ? [doubt.reason] : []),
  ];

  const isManual = steps.some(({ risk }) => risk === 'manual');
  const path = podTemplatePath(partsOfId(workload)) ?? [];
  return {
    workload,
    level: standard.level,
    author: failure.author,
    steps: steps.map((step) => ({ ...step, patch: path.reduceRight((patch, key) => ({ [key]: patch }), step.patch) })),
    verified: remaining.length === 0,
    remaining,
    injector: remaining.length > 0 ? failure.injectedBy : undefined,
    owner: ownerOf(failure, isBare, standing),
    role: isManual ? roleOf(failure, workload, pod.spec) : undefined,
    exemption: isManual ? narrowestExemption(pod, world, standing) : undefined,
  };
}

const inWords = ({ summary, detail }: Finding['causes'][number]): string =>
  detail ? `${summary} (${detail})` : summary;

function ownerOf(failure: Failure, isBare: boolean, { workload, alive }: Standing): Owner | undefined {
  const { kind, name } = partsOfId(workload);
  if (failure.static) return { kind: 'static', name: workload };
  if (!POD_HOLDERS.has(kind)) return { kind: 'operator', name: workload };
  const { annotations, generateName } = entryMetadata(alive?.entry) ?? {};
  const release = annotations?.['meta.helm.sh/release-name'];
  if (release) return { kind: 'helm', name: release };
  // The template of a Job cannot change.
  return isBare || kind === 'Job' || name === generateName ? { kind: 'manifest', name: workload } : undefined;
}

/** Tells, by what it takes from the node, a workload that cannot do its job without. */
function roleOf(failure: Failure, workload: string, spec: PodSpec): Role | undefined {
  if (failure.static) return 'static pod';
  const mounts = (pattern: RegExp) => spec.volumes?.some(({ hostPath }) => pattern.test(hostPath?.path ?? ''));
  const sharesMounts = containersOf(spec).some(({ volumeMounts }) =>
    volumeMounts?.some(({ mountPropagation }) => mountPropagation === 'Bidirectional'),
  );
  if (mounts(/\/cni(\/|$)/)) return 'network plugin';
  if (sharesMounts || mounts(/\/kubelet\/plugins/)) return 'storage driver';
  return workload.startsWith('DaemonSet/') ? 'node agent' : undefined;
}
