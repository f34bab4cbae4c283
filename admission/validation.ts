import { type Pod, podTemplateOf, podTemplatePath } from '../kube/pod.ts';
import type { KubeObject } from '../kube/types.ts';
import { aggregate } from './aggregate.ts';
import type { Attributes, Denial } from './plugin.ts';
import type { FieldError } from './validation/field-error.ts';
import { labelErrors } from './validation/labels.ts';
import { podSpecErrors } from './validation/pod-spec.ts';
import { podResizeErrors, podUpdateErrors } from './validation/pod-update.ts';

/**
 * The API validation between the two phases, as far as a mutation can break it. The submitted object was valid,
 * so this checks only what defaults and injectors are apt to get wrong: labels, pods and pod templates.
 * @throws {MissingEvidence} for a pod update whose old pod no input shows.
 */
export function validateMutated(request: Attributes, minor: number): Denial | undefined {
  if (request.operation !== 'CREATE' && request.operation !== 'UPDATE') return;
  // A status write cannot change a spec: the server puts the stored one back.
  if (request.subresource === 'status') return;
  const object = request.object();
  const errors = [...labelErrors(object.metadata?.labels, 'metadata.labels'), ...podErrors(request, object, minor)];
  if (!errors.length) return;

  const kind = request.group ? `${object.kind}.${request.group}` : object.kind;
  const name = JSON.stringify(request.name || object.metadata?.name || object.metadata?.generateName);
  const message = `${kind} ${name} is invalid: ${aggregate(errors.map(({ detail }) => detail))}`;
  return { code: 422, message, reasons: errors };
}

function podErrors(request: Attributes, object: KubeObject, minor: number): FieldError[] {
  const { metadata, spec } = podTemplateOf(object) ?? {};
  if (!spec) return [];
  const path = podTemplatePath(object)?.join('.');
  if (path) return [...labelErrors(metadata?.labels, `${path}.labels`), ...podSpecErrors(spec, `${path}.spec`)];

  const errors = podSpecErrors(spec, 'spec');
  if (request.operation !== 'UPDATE') return errors;
  if (request.subresource === 'resize')
    return [...errors, ...podResizeErrors(spec, request.oldObject<Pod>().spec, minor)];
  return request.subresource ? errors : [...errors, ...podUpdateErrors(spec, request.oldObject<Pod>().spec)];
}
