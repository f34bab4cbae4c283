import { resourceOf } from '../../kube/resources.ts';
import type { ResourceId } from '../../kube/types.ts';
import { isWhollyKnown } from '../matching/evidence.ts';
import { selectsNamespace } from '../matching/matcher.ts';
import { DEFINITIONS } from '../matching/rules.ts';
import type { Attributes, Cluster, Context, Denial, Handler, Plugin } from '../plugin.ts';
import { RBAC_RESOURCES } from '../rbac.ts';
import { checkConfiguration } from './check.ts';
import { type Changes, changesFor, type Hook, hooksFor, type Webhook } from './hooks.ts';
import { refuser } from './record.ts';

const ASSUMED_TO_ALLOW =
  "Where the log has no answer from the cluster's own webhooks, they are taken to allow the request.";

/** The recorded refusal, unless the scenario does away with the webhook that gave it. */
export function standingRefusal({ recorded }: Context, { added, withdrawn }: Changes): Denial | undefined {
  if (typeof recorded !== 'object') return undefined;
  const name = refuser(recorded.message);
  const gaveIt = ({ webhook }: Hook) =>
    name ? webhook.name === name : webhook.matchConditions?.some((it) => recorded.message.includes(it.expression));
  if (withdrawn.some(gaveIt) || added.some(gaveIt)) return undefined;
  return name ? { ...recorded, reasons: [{ summary: `webhook ${name}`, rule: name }] } : recorded;
}

/** Says so when a webhook that the scenario leaves alone would see the request, but never really did. */
export function assumeOthersAllow(
  resource: ResourceId,
  { target, namespace }: Attributes,
  context: Context,
  { added }: Changes,
) {
  if (context.recorded === 'passed') return;
  const { cluster } = context;
  const mayMatch = ({ matcher }: Hook) => selectsNamespace(matcher, target, cluster, namespace) !== false;
  const others = hooksFor(resource, target, cluster, namespace).filter((hook) => !added.includes(hook));
  if (others.some(mayMatch) || !isWhollyKnown(resource, '', cluster)) context.assume(ASSUMED_TO_ALLOW);
}

/** The scenario removes a configuration that no input shows, so nothing tells which requests it saw. */
function removesUnseen(resource: ResourceId, cluster: Cluster): boolean {
  if (!cluster.isAltered(resource, '')) return false;
  const after = cluster.list(resource, '', 'seen');
  return after.length === cluster.real.list(resource, '', 'seen').length && !after.some((it) => cluster.isProposed(it));
}

function alsoReads(resource: ResourceId, cluster: Cluster): ResourceId[] {
  const proposed = cluster
    .list<{ kind: string; webhooks?: Webhook[] }>(resource, '', 'seen')
    .filter((it) => cluster.isProposed(it));
  if (proposed.length === 0) return [];
  const conditions = proposed.flatMap(({ webhooks = [] }) => webhooks.flatMap((it) => it.matchConditions ?? []));
  return [DEFINITIONS, ...(conditions.some((it) => it.expression.includes('authorizer')) ? RBAC_RESOURCES : [])];
}

/** What the two webhook plugins share. */
export function webhookPlugin(
  resource: ResourceId,
  phase: Pick<Handler, 'mutate' | 'validate'>,
): Omit<Plugin, 'name' | 'refusals'> {
  return {
    onByDefault: true,
    reads: [resource, 'namespaces'],
    isExtension: true,
    replaysRecord: true,
    create: () => ({
      ...phase,
      handles(target, cluster, namespace) {
        const { added, withdrawn } = changesFor(resource, target, cluster, namespace);
        return added.length > 0 || withdrawn.length > 0 || removesUnseen(resource, cluster);
      },
      alsoReads: (cluster) => alsoReads(resource, cluster),
    }),
    check(manifest) {
      if (resourceOf(manifest) === resource) checkConfiguration(manifest);
    },
  };
}
