import type { ResourceRequirements } from 'kubernetes-types/core/v1.js';
import { containerTotals } from '../../kube/container-totals.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { parseQuantity } from '../../kube/quantity.ts';
import { amountOf, isExtendedResource } from '../plugins/shared/resource-lists.ts';
import { type FieldError, invalid, required } from './field-error.ts';

/** A request above its limit, or unequal to it for a resource that cannot be overcommitted. */
export function requirementErrors(resources: ResourceRequirements | undefined, path: string): FieldError[] {
  return Object.entries(resources?.requests ?? {}).flatMap(([name, text]) => {
    const request = parseQuantity(text);
    const limit = amountOf(resources?.limits, name);
    const isExact = isExtendedResource(name) || name.startsWith('hugepages-');
    if (!limit) return isExact ? required(`${path}.limits`, 'Limit must be set for non overcommitable resources') : [];
    if (isExact ? request.compare(limit) === 0 : request.compare(limit) <= 0) return [];
    return invalid(
      `${path}.requests`,
      request,
      `must be ${isExact ? '' : 'less than or '}equal to ${name} limit of ${limit}`,
    );
  });
}

/** Containers that together ask for more than their pod does, or may each use more than it may. */
export function podLevelErrors(spec: PodSpec, path: string): FieldError[] {
  if (!spec.resources) return [];
  const errors = requirementErrors(spec.resources, path);
  for (const [name, total] of containerTotals(spec, ({ resources }) => resources?.requests)) {
    const own = amountOf(spec.resources.requests, name);
    if (!own || own.compare(total) >= 0) continue;
    errors.push(
      invalid(
        `${path}.requests[${name}]`,
        own,
        `must be greater than or equal to aggregate container requests of ${total}`,
      ),
    );
  }
  for (const [index, { resources }] of (spec.containers ?? []).entries()) {
    for (const [name, text] of Object.entries(resources?.limits ?? {})) {
      const limit = parseQuantity(text);
      const own = amountOf(spec.resources.limits, name);
      if (!own || limit.compare(own) <= 0) continue;
      errors.push(
        invalid(
          `${path}.containers[${index}][${name}].limits`,
          limit,
          `must be less than or equal to pod limits of ${own}`,
        ),
      );
    }
  }
  return errors;
}
