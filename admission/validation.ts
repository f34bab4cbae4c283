import { type Pod, podTemplateOf, podTemplatePath } from '../kube/pod.ts';
import { aggregate } from './aggregate.ts';
import type { Attributes, Denial } from './plugin.ts';
import type { FieldError } from './validation/field-error.ts';
import { podSpecErrors } from './validation/pod-spec.ts';
import { podUpdateErrors } from './validation/pod-update.ts';

/**
 * The API validation between the two phases, as far as a mutation can break it. The submitted object was valid,
 * so this checks only pods and pod templates, and only what defaults and injectors are apt to get wrong.
 * @throws {MissingEvidence} for a pod update whose old pod no input shows.
 */
export function validateMutated(request: Attributes): Denial | undefined {
  if (request.operation !== 'CREATE' && request.operation !== 'UPDATE') return;
  // A status write cannot change a spec: the server puts the stored one back.
  if (request.subresource === 'status') return;
  const object = request.object();
  const spec = podTemplateOf(object)?.spec;
  if (!spec) return;

  const errors: FieldError[] = podSpecErrors(spec, [...(podTemplatePath(object) ?? []), 'spec'].join('.'));
  if (object.kind === 'Pod' && request.operation === 'UPDATE' && !request.subresource) {
    errors.push(...podUpdateErrors(spec, request.oldObject<Pod>().spec));
  }
  if (!errors.length) return;

  const kind = request.group ? `${object.kind}.${request.group}` : object.kind;
  const name = JSON.stringify(request.name || object.metadata?.name || object.metadata?.generateName);
  const message = `${kind} ${name} is invalid: ${aggregate(errors.map(({ detail }) => detail))}`;
  return { code: 422, message, reasons: errors };
}
