import { resourceOf } from '../../kube/resources.ts';
import { Field } from '../field.ts';
import { nonEmpty } from '../matching/check.ts';
import type { Plugin } from '../plugin.ts';
import { checkBinding, checkPolicy } from '../policies/compile.ts';
import { mutate, source } from '../policies/mutate.ts';
import { compileMutating } from '../policies/mutations.ts';

/** Changes objects by CEL expressions. No gate is asked: where such policies exist, the feature is on. */
export const mutatingAdmissionPolicy: Plugin = {
  name: 'MutatingAdmissionPolicy',
  onByDefault: true,
  reads: [source.policies, source.bindings, 'namespaces'],
  refusals: { mutate: /^policy (?:'[^']+' with binding '[^']+'|"[^"]+") denied request: / },
  isExtension: true,
  create: ({ minor }) => ({
    handles: (target, cluster, namespace) => source.handles(target, cluster, namespace),
    alsoReads: (cluster) => source.alsoReads(cluster),
    mutate: (request, context) => mutate({ request, context, minor }),
  }),
  check(manifest) {
    const spec = new Field(manifest).get('spec');
    if (resourceOf(manifest) === source.bindings) checkBinding(spec);
    if (resourceOf(manifest) !== source.policies) return;
    checkPolicy(spec, 'mutations', 'reinvocationPolicy');
    spec.get('reinvocationPolicy').optional()?.oneOf('Never', 'IfNeeded');
    nonEmpty(spec.get('mutations'));
    compileMutating(spec);
  },
};
