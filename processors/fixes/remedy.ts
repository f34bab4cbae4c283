import { API_VALIDATION } from '../../admission/admit.ts';
import { minorOf, parseStandard } from '../../admission/pod-security/index.ts';
import { podSpecErrors } from '../../admission/validation/pod-spec.ts';
import { applyStrategicPatch } from '../../kube/patch/index.ts';
import { containersOf, type Pod, type PodSpec, podTemplatePath } from '../../kube/pod.ts';
import { rememberingFrozen } from '../../kube/remember.ts';
import type { Finding } from '../findings/finding.ts';
import { type Forecast, outlookOf } from '../findings/forecast.ts';
import type { Standing } from '../findings/status.ts';
import { entryMetadata, POD_HOLDERS, partsOfId } from '../findings/workloads.ts';
import { imaginedAgain, imaginedCreate, takeAsWritten } from '../replay/imagined.ts';
import { emptyNotes } from '../replay/trial.ts';
import { parseObject } from '../state/entry.ts';
import { outlineOf } from '../state/object-text.ts';
import { narrowestExemption } from './exemption.ts';
import { stepsFor } from './steps.ts';
import type { Owner, PatchStep, Remedy, Role } from './types.ts';

type Failure = Pick<Finding, 'author' | 'injectedBy' | 'static'>;

const stepsKnownFor = rememberingFrozen((_pod: Pod) => new Map<string, PatchStep[]>());

/** Works out the patch for a workload whose next pod Pod Security refuses, and sends the patched pod through the chain. */
export function remedyOf(failure: Failure, { objection, logged }: Forecast, standing: Standing): Remedy | undefined {
  const { workload, trial, space, replay } = standing;
  const { request, target } = logged;
  const json = request.requestJson() ?? '';
  const pod = parseObject<Pod>(json);
  const standard = parseStandard(/violates PodSecurity "([^"]+)"/.exec(objection.message)?.[1]);
  if (!pod || !standard) return undefined;

  const checks = objection.causes.flatMap(({ rule }) => rule ?? []);
  const template = { metadata: { annotations: pod.metadata?.annotations }, spec: pod.spec };
  const minor = minorOf(standard, replay.minor);
  const known = stepsKnownFor(outlineOf(json)?.likeness ?? pod);
  const key = `${standard.level} ${minor} ${checks}`;
  const steps = known.get(key) ?? stepsFor(template, checks, standard.level, minor);
  known.set(key, steps);
  const patched = steps.reduce((earlier, { patch }) => applyStrategicPatch(earlier, patch) as Pod, pod);
  // Only a pod that exists has a name, and it has been through the mutators.
  const isBare = request.name !== '';
  const { username } = request;
  const next = isBare
    ? imaginedAgain(target, space.name, patched, username, replay)
    : imaginedCreate(target, space.name, '', () => JSON.stringify(patched), username, replay);
  next.assumeAnnotations(logged.annotations);
  takeAsWritten(next, replay, { metadata: patched.metadata ?? {}, likeness: patched });
  const world = trial.worldApart(space.name, emptyNotes());
  const { forecasts, doubt } = outlookOf([next], world);
  const remaining = [
    ...podSpecErrors(patched.spec, 'spec').map(({ detail }) => `${API_VALIDATION}: ${detail}`),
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
