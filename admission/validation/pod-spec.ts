import type { Container, PodSpec } from '../../kube/pod.ts';
import { duplicate, type FieldError, invalid, notFound, required } from './field-error.ts';
import { podLevelErrors, requirementErrors } from './resources.ts';
import { seccompErrors, securityContextErrors } from './security-context.ts';

/** The errors of a pod's spec at `path`, in the order that the server finds them. */
export function podSpecErrors(spec: PodSpec, path: string): FieldError[] {
  const errors: FieldError[] = [];
  const checkUnique = (seen: Set<string>, name: string, at: string) => {
    if (seen.has(name)) errors.push(duplicate(`${at}.name`, name));
    seen.add(name);
  };

  const volumes = new Set<string>();
  for (const [index, { name }] of (spec.volumes ?? []).entries())
    checkUnique(volumes, name, `${path}.volumes[${index}]`);
  const names = new Set<string>();
  for (const list of ['containers', 'initContainers', 'ephemeralContainers'] as const) {
    for (const [index, container] of (spec[list] ?? []).entries()) {
      const at = `${path}.${list}[${index}]`;
      errors.push(...containerErrors(container, volumes, at));
      checkUnique(names, container.name, at);
    }
  }
  errors.push(...podLevelErrors(spec, `${path}.resources`));
  errors.push(...seccompErrors(spec.securityContext?.seccompProfile, `${path}.securityContext`));
  return errors;
}

function containerErrors(container: Container, volumes: ReadonlySet<string>, path: string): FieldError[] {
  const errors = container.image ? [] : [required(`${path}.image`)];
  const mountPaths = new Set<string>();
  for (const [index, { name, mountPath }] of (container.volumeMounts ?? []).entries()) {
    const at = `${path}.volumeMounts[${index}]`;
    if (!volumes.has(name)) errors.push(notFound(`${at}.name`, name));
    if (mountPaths.has(mountPath)) errors.push(invalid(`${at}.mountPath`, mountPath, 'must be unique'));
    mountPaths.add(mountPath);
  }
  return [
    ...errors,
    ...requirementErrors(container.resources, `${path}.resources`),
    ...seccompErrors(container.securityContext?.seccompProfile, `${path}.securityContext`),
    ...securityContextErrors(container.securityContext, `${path}.securityContext`),
  ];
}
