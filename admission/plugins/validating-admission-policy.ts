import { resourceOf } from '../../kube/resources.ts';
import { Field } from '../field.ts';
import { nonEmpty } from '../matching/check.ts';
import type { Plugin } from '../plugin.ts';
import { checkBinding, checkPolicy } from '../policies/compile.ts';
import { source, validate } from '../policies/validate.ts';
import { compileValidating } from '../policies/validations.ts';

/** Judges requests by CEL expressions: those of the cluster's policies and those of the scenario's. */
export const validatingAdmissionPolicy: Plugin = {
  name: 'ValidatingAdmissionPolicy',
  onByDefault: true,
  reads: [source.policies, source.bindings, 'namespaces'],
  refusals: { validate: /is forbidden: ValidatingAdmissionPolicy '/ },
  warns: true,
  isExtension: true,
  create: () => ({
    handles: (target, cluster, namespace) => source.handles(target, cluster, namespace),
    alsoReads: (cluster) => source.alsoReads(cluster),
    validate,
  }),
  check(manifest) {
    const spec = new Field(manifest).get('spec');
    if (resourceOf(manifest) === source.policies) {
      checkPolicy(spec, 'validations', 'auditAnnotations');
      if (compileValidating(spec).annotations.length === 0) nonEmpty(spec.get('validations'));
    } else if (resourceOf(manifest) === source.bindings) {
      checkBinding(spec, 'validationActions');
      const actions = nonEmpty(spec.get('validationActions')).map((action) => action.oneOf('Deny', 'Warn', 'Audit'));
      if (actions.includes('Deny') && actions.includes('Warn')) {
        spec.get('validationActions').fail('must not have both Deny and Warn');
      }
    }
  },
};
