import { CONTAINER_LISTS, containersOf, type Pod } from '../../kube/pod.ts';
import { aggregate } from '../aggregate.ts';
import { forbidden } from '../denials.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Plugin } from '../plugin.ts';
import { failure, quote } from './shared/refusals.ts';
import { leavesAlone, on } from './shared/requests.ts';

/** Sets every pull policy to Always. The policy is immutable, so an image update of an older pod then fails validation. */
export const alwaysPullImages: Plugin = {
  name: 'AlwaysPullImages',
  onByDefault: false,
  reads: [],
  refusals: { validate: /^\[?pods "[^"]*" is forbidden: spec\.\S+[pP]ullPolicy: Unsupported value: / },
  create: () => ({
    handles: on('pods', 'CREATE', 'UPDATE'),
    mutate(request) {
      const spec = podWithNewImages(request)?.spec;
      for (const container of containersOf(spec)) container.imagePullPolicy = 'Always';
      for (const { image } of spec?.volumes ?? []) if (image) image.pullPolicy = 'Always';
    },
    validate(request) {
      const spec = podWithNewImages(request)?.spec;
      const errors: string[] = [];
      const check = (path: string, policy: string | undefined) => {
        if (policy === 'Always') return;
        errors.push(
          forbidden(request, `${path}: Unsupported value: ${quote(policy)}: supported values: "Always"`).message,
        );
      };
      for (const list of CONTAINER_LISTS) {
        for (const [i, container] of (spec?.[list] ?? []).entries()) {
          check(`spec.${list}[${i}].imagePullPolicy`, container.imagePullPolicy);
        }
      }
      for (const [i, { image }] of (spec?.volumes ?? []).entries()) {
        if (image) check(`spec.volumes[${i}].image.pullPolicy`, image.pullPolicy);
      }
      return errors.length ? failure(aggregate(errors), 'a later mutator changed the pull policy') : undefined;
    },
  }),
};

function podWithNewImages(request: Attributes): Pod | undefined {
  if (request.operation === 'CREATE') return ifKnown(() => request.object<Pod>());
  if (leavesAlone(request, 'spec.containers', 'spec.initContainers')) return undefined;
  const pod = request.object<Pod>();
  const oldImages = new Set(containersOf(request.oldObject<Pod>().spec).map(({ image }) => image));
  return containersOf(pod.spec).some(({ image }) => !oldImages.has(image)) ? pod : undefined;
}
