import type { MutatingWebhook, MutatingWebhookConfiguration } from 'kubernetes-types/admissionregistration/v1.js';
import type { ResourceId, Target } from '../../kube/types.ts';
import { isAdmissionConfiguration } from '../matching/exempt.ts';
import { type Matcher, matcherFor, selectsNamespace } from '../matching/matcher.ts';
import { byTarget, memoized } from '../matching/memoized.ts';
import type { Cluster } from '../plugin.ts';

export const MUTATING = 'mutatingwebhookconfigurations.admissionregistration.k8s.io';
export const VALIDATING = 'validatingwebhookconfigurations.admissionregistration.k8s.io';

/** A validating webhook has the same fields, less `reinvocationPolicy`. */
export type Webhook = MutatingWebhook;

/** A webhook whose rules cover some kind of request. */
export interface Hook {
  readonly configuration: MutatingWebhookConfiguration;
  readonly configurationName: string;
  readonly webhook: Webhook;
  readonly matcher: Matcher;
}

const indexOf = memoized((configurations: readonly MutatingWebhookConfiguration[]) =>
  byTarget((target, hasNamespace, cluster): readonly Hook[] =>
    configurations.flatMap((configuration) =>
      (configuration.webhooks ?? []).flatMap((webhook) => {
        if (!webhook.rules?.length || isAdmissionConfiguration(target)) return [];
        const matcher = matcherFor({ ...webhook, resourceRules: webhook.rules }, target, hasNamespace, cluster);
        const configurationName = configuration.metadata?.name ?? '';
        return matcher ? [{ configuration, configurationName, webhook, matcher }] : [];
      }),
    ),
  ),
);

const NONE: readonly Hook[] = [];

/** The known webhooks whose rules cover such a request, in the server's order. */
export function hooksFor(resource: ResourceId, target: Target, cluster: Cluster, namespace: string): readonly Hook[] {
  const configurations = cluster.list<MutatingWebhookConfiguration>(resource, '', 'seen');
  return configurations.length > 0 ? indexOf(configurations)(target, cluster, namespace) : NONE;
}

/** What the scenario does to the webhooks that see a request. The others do what the log says they did. */
export interface Changes {
  /** New, replaced, or brought into play by a namespace's new labels: these have to be asked. */
  readonly added: readonly Hook[];
  /** Removed, replaced or no longer selected: what they really did is undone. */
  readonly withdrawn: readonly Hook[];
}

const NO_CHANGES: Changes = { added: [], withdrawn: [] };

export function changesFor(resource: ResourceId, target: Target, cluster: Cluster, namespace: string): Changes {
  const before = hooksFor(resource, target, cluster.real, namespace);
  const after = hooksFor(resource, target, cluster, namespace);
  if (before.length === 0 && after.length === 0) return NO_CHANGES;
  const selects = ({ matcher }: Hook, where: Cluster) => selectsNamespace(matcher, target, where, namespace);
  const gained = (hooks: readonly Hook[], here: Cluster, others: readonly Hook[], there: Cluster) =>
    hooks.filter((hook) =>
      others.some(({ webhook }) => webhook === hook.webhook)
        ? selects(hook, here) === true && selects(hook, there) === false
        : selects(hook, here) !== false,
    );
  return {
    added: gained(after, cluster, before, cluster.real),
    withdrawn: gained(before, cluster.real, after, cluster),
  };
}
