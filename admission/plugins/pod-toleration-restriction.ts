import type { Namespace, Toleration } from 'kubernetes-types/core/v1.js';
import { isObject } from '../../kube/json.ts';
import type { Pod } from '../../kube/pod.ts';
import { qosClassOf } from '../../kube/qos.ts';
import { Field } from '../field.ts';
import type { Attributes, Context, Denial, Plugin } from '../plugin.ts';
import { namespaceOf, namespaceUnreadable } from './shared/namespaces.ts';
import { failure } from './shared/refusals.ts';
import { on } from './shared/requests.ts';
import { covers, mergeTolerations, readTolerations } from './shared/tolerations.ts';

const DEFAULTS = 'scheduler.alpha.kubernetes.io/defaultTolerations';
const WHITELIST = 'scheduler.alpha.kubernetes.io/tolerationsWhitelist';
const MEMORY_PRESSURE = { key: 'node.kubernetes.io/memory-pressure', operator: 'Exists', effect: 'NoSchedule' };
const CONFLICT = 'pod tolerations (possibly merged with namespace default tolerations) conflict with its';

/** Adds default tolerations and holds pods to a list of allowed ones. A namespace's annotations override the cluster's. */
export const podTolerationRestriction: Plugin = {
  name: 'PodTolerationRestriction',
  onByDefault: false,
  reads: ['namespaces'],
  refusals: { mutate: { test: (message) => message.startsWith(CONFLICT) } },
  create({ configuration }) {
    const root = new Field(configuration).only('apiVersion', 'kind', 'default', 'whitelist');
    const clusterDefaults = readTolerations(root.get('default'));
    const clusterWhitelist = readTolerations(root.get('whitelist'));

    function validate(request: Attributes, context: Context): Denial | undefined {
      const namespace = namespaceOf(request, context);
      if (!namespace) return namespaceUnreadable(request);
      const own = annotated(namespace, WHITELIST);
      if (own === 'invalid') return invalidAnnotation(WHITELIST);
      const whitelist = own ?? clusterWhitelist;
      if (!whitelist.length) return;
      const { tolerations = [] } = request.object<Pod>().spec;
      const refused = tolerations.filter((toleration) => !whitelist.some((allowed) => covers(allowed, toleration)));
      if (!refused.length) return;
      const list = `${own ? 'namespace' : 'cluster'} whitelist`;
      const reasons = refused.map(({ key }) => ({
        summary: `toleration of ${key || 'every taint'} is not on the ${list}`,
      }));
      return { ...failure(`${CONFLICT} ${list}`), reasons };
    }

    return {
      handles: on('pods', 'CREATE', 'UPDATE'),
      mutate(request, context) {
        const namespace = namespaceOf(request, context);
        const defaults =
          namespace && request.operation === 'CREATE' ? (annotated(namespace, DEFAULTS) ?? clusterDefaults) : [];
        if (defaults === 'invalid') return invalidAnnotation(DEFAULTS);
        const { spec } = request.object<Pod>();
        const added = qosClassOf(spec) === 'BestEffort' ? defaults : [...defaults, MEMORY_PRESSURE];
        if (added.length) spec.tolerations = mergeTolerations(spec.tolerations, added);
        return validate(request, context);
      },
      validate,
    };
  },
  check(manifest) {
    for (const key of manifest.kind === 'Namespace' ? [DEFAULTS, WHITELIST] : []) {
      if (annotated(manifest, key) !== 'invalid') continue;
      new Field(manifest).get('metadata').get('annotations').get(key).fail('must be a list of tolerations in JSON');
    }
  },
};

/** Undefined without the annotation. An empty one is an empty list, which overrides the cluster's. */
function annotated({ metadata }: Pick<Namespace, 'metadata'>, key: string): Toleration[] | 'invalid' | undefined {
  const text = metadata?.annotations?.[key];
  if (text === undefined) return undefined;
  try {
    const list: unknown = JSON.parse(text || '[]') ?? [];
    return Array.isArray(list) && list.every(isObject) ? list : 'invalid';
  } catch {
    return 'invalid';
  }
}

/** The server answers with the words of Go's JSON parser. */
function invalidAnnotation(key: string): Denial {
  return failure(`the namespace's ${key} annotation is not a list of tolerations in JSON`);
}
