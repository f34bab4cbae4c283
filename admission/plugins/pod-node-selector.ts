import { getOwn } from '../../kube/json.ts';
import type { Pod } from '../../kube/pod.ts';
import { Field } from '../field.ts';
import type { Attributes, Context, Denial, Plugin } from '../plugin.ts';
import { namespaceOf, namespaceUnreadable } from './shared/namespaces.ts';
import { failure, forbiddenFor, refuseByName } from './shared/refusals.ts';
import { on } from './shared/requests.ts';

const ANNOTATION = 'scheduler.alpha.kubernetes.io/node-selector';
const CLUSTER_DEFAULT = 'clusterDefaultNodeSelector';
const NAME = '[A-Za-z0-9](?:[\\w.-]{0,61}[A-Za-z0-9])?';
const TERM = new RegExp(`^\\s*((?:[a-z0-9.-]+/)?${NAME})\\s*=\\s*(${NAME})?\\s*$`);

type Selector = ReadonlyMap<string, string>;

/** Gives new pods their namespace's node selector, and holds them to the namespace's list in the configuration. */
export const podNodeSelector: Plugin = {
  name: 'PodNodeSelector',
  onByDefault: false,
  reads: ['namespaces'],
  refusals: { mutate: forbiddenFor(/pod node label selector (labels conflict|conflicts) with its namespace /) },
  create({ configuration }) {
    const section = new Field(configuration).only('podNodeSelectorPluginConfig').get('podNodeSelectorPluginConfig');
    const configured = new Map(section.entries().map(([name, field]) => [name, readSelector(field)]));

    function judge(request: Attributes, context: Context, merges: boolean): Denial | undefined {
      const namespace = namespaceOf(request, context);
      if (!namespace) return namespaceUnreadable(request);
      const text = namespace.metadata?.annotations?.[ANNOTATION];
      const required = text === undefined ? (configured.get(CLUSTER_DEFAULT) ?? new Map()) : parseSelector(text);
      if (typeof required === 'string') {
        return failure(
          `invalid selector: [${required.replaceAll('=', ' ')}]`,
          `the ${ANNOTATION} annotation is invalid`,
        );
      }
      const whitelist = configured.get(request.namespace);
      if (!required.size && !whitelist?.size) return;

      const { spec } = request.object<Pod>();
      if ([...required].some(([key, value]) => (getOwn(spec.nodeSelector, key) ?? value) !== value)) {
        return refuseByName(request, 'pod node label selector conflicts with its namespace node label selector');
      }
      if (merges && required.size) spec.nodeSelector = { ...spec.nodeSelector, ...Object.fromEntries(required) };
      if (
        whitelist?.size &&
        Object.entries(spec.nodeSelector ?? {}).some(([key, value]) => whitelist.get(key) !== value)
      ) {
        return refuseByName(request, 'pod node label selector labels conflict with its namespace whitelist');
      }
    }

    return {
      handles: on('pods', 'CREATE'),
      mutate: (request, context) => judge(request, context, true),
      validate: (request, context) => judge(request, context, false),
    };
  },
  check(manifest) {
    const annotation = new Field(manifest).get('metadata').get('annotations').get(ANNOTATION).optional();
    if (manifest.kind === 'Namespace' && annotation) readSelector(annotation);
  },
};

function readSelector(field: Field): Selector {
  const selector = parseSelector(field.optional()?.string() ?? '');
  return typeof selector === 'string' ? field.fail('must be labels such as pool=general,disk=ssd') : selector;
}

/** The labels of `a=b,c=d`, or the first term that is not one. */
function parseSelector(text: string): Selector | string {
  const selector = new Map<string, string>();
  for (const term of text ? text.split(',') : []) {
    const [, key, value = ''] = TERM.exec(term) ?? [];
    if (!key) return term;
    selector.set(key, value);
  }
  return selector;
}
