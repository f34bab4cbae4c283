import { getOwn, isEmpty, isObject } from '../../kube/json.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { qosClassOf } from '../../kube/qos.ts';
import { isSameList, type ResourceList } from '../plugins/shared/resource-lists.ts';
import { isSameTaint } from '../plugins/shared/tolerations.ts';
import { type FieldError, invalid, notAllowed } from './field-error.ts';

const IMMUTABLE =
  'pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)';
const MUTABLE = /^spec\.((initC|c)ontainers\[\d+\]\.image|activeDeadlineSeconds|tolerations|schedulingGates)$/;
/** What may be narrowed while a pod waits behind a scheduling gate. */
const MUTABLE_WHILE_GATED = /^spec\.(nodeSelector|affinity\.nodeAffinity)\b/;

/** What an update of the pod itself, through no subresource, may not do. */
export function podUpdateErrors(spec: PodSpec, old: PodSpec): FieldError[] {
  for (const list of ['containers', 'initContainers'] as const) {
    if ((spec[list]?.length ?? 0) === (old[list]?.length ?? 0)) continue;
    return [notAllowed(`spec.${list}`, 'pod updates may not add or remove containers')];
  }

  const errors: FieldError[] = [];
  if (old.tolerations?.some((before) => !spec.tolerations?.some((after) => isSameTaint(before, after)))) {
    errors.push(notAllowed('spec.tolerations', 'existing toleration can not be modified except its tolerationSeconds'));
  }
  const changed = changedPaths(spec, old, 'spec').filter(
    (path) =>
      !(old.schedulingGates?.length && MUTABLE_WHILE_GATED.test(path)) &&
      !(path === 'spec.terminationGracePeriodSeconds' && (old.terminationGracePeriodSeconds ?? 0) < 0),
  );
  // The server ends with a diff of its internal structs, for which the paths stand in.
  if (changed.length) {
    const summary = `${changed[0]?.replace(/\[\d+\]/g, '[*]')}: cannot change on an existing pod`;
    errors.push({ ...notAllowed('spec', `${IMMUTABLE}\nchanged: ${changed.join(', ')}`), summary });
  }
  return errors;
}

/** What a resize may not do, as it does when new defaults are filled into an older pod. */
export function podResizeErrors(spec: PodSpec, old: PodSpec, minor: number): FieldError[] {
  const errors: FieldError[] = [];
  const qosClass = qosClassOf(old);
  if (qosClassOf(spec) !== qosClass)
    errors.push(invalid('spec', qosClass, 'Pod QOS Class may not change as a result of resizing'));
  const fixed = ({ initContainers = [] }: PodSpec) =>
    initContainers.filter(({ restartPolicy }) => restartPolicy !== 'Always');
  if (minor < 36 && changedPaths(fixed(spec), fixed(old), 'spec.initContainers').length) {
    errors.push(notAllowed('spec', 'resources for non-sidecar init containers are immutable'));
  }
  return errors;
}

function changedPaths(value: unknown, old: unknown, path: string): string[] {
  if (value === old || (isEmpty(value) && isEmpty(old)) || MUTABLE.test(path)) return [];
  if (Array.isArray(value) && Array.isArray(old) && value.length === old.length) {
    return value.flatMap((item, index) => changedPaths(item, old[index], `${path}[${index}]`));
  }
  const [after, before] = [value ?? {}, old ?? {}];
  if (!isObject(after) || !isObject(before)) return [path];
  if (/\.(requests|limits|overhead)$/.test(path))
    return isSameList(after as ResourceList, before as ResourceList) ? [] : [path];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    changedPaths(getOwn(after, key), getOwn(before, key), `${path}.${key}`),
  );
}
