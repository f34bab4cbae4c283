import { PLUGINS } from '../../admission/plugins/index.ts';
import { recordedAt } from '../../admission/record.ts';
import { recordedCalls } from '../../admission/webhooks/record.ts';
import type { Pod, PodTemplate } from '../../kube/pod.ts';
import { rememberingFrozen } from '../../kube/remember.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import type { ClusterState } from '../state/cluster-state.ts';
import { ownershipOf } from './attribution.ts';
import { lineageOfRequest } from './workloads.ts';

export type Injections = Readonly<Record<string, string>>;

const WEBHOOKS = PLUGINS.findIndex(({ name }) => name === 'MutatingAdmissionWebhook');
const PATCH = 'patch.webhook.admission.k8s.io/';

const NONE: Injections = {};

/** Remembers what webhooks did to a workload's new pod, or lends that to a pod that was refused before reaching them. */
export function trackInjections(logged: LoggedRequest, state: ClusterState): void {
  const { injections } = ownershipOf(state.touch(logged.home));
  const { owner, workload } = lineageOfRequest(logged, state);
  if (recordedAt(logged.record, 'mutate', WEBHOOKS) === undefined) {
    logged.assumeAnnotations(injections.get(workload) ?? {});
  } else if (!logged.request.dryRun && logged.request.status) {
    if (owner) injections.set(workload, patchesIn(logged.annotations));
  }
}

const patchesIn = rememberingFrozen((annotations: Injections): Injections => {
  const patches = Object.entries(annotations).filter(([key]) => key.startsWith(PATCH));
  return patches.length === 0 ? NONE : Object.freeze(Object.fromEntries(patches));
});

/** What a pod that the log did not see created has beyond its template, written as if a webhook had been recorded. */
export function inferInjections(pod: Pod, template: PodTemplate): Injections | undefined {
  const added = (['initContainers', 'containers', 'volumes'] as const).flatMap((list) => {
    const own = template.spec?.[list];
    const extra = (pod.spec?.[list] ?? []).filter(
      ({ name }) => !name.startsWith('kube-api-access-') && !own?.some((item) => item.name === name),
    );
    if (extra.length === 0) return [];
    return own
      ? extra.map((value): object => ({ op: 'add', path: `/spec/${list}/-`, value }))
      : [{ op: 'add', path: `/spec/${list}`, value: extra }];
  });
  const names = [...(pod.spec?.initContainers ?? []), ...(pod.spec?.containers ?? [])]
    .map(({ name }) => name)
    .filter(
      (name) =>
        ![...(template.spec?.initContainers ?? []), ...(template.spec?.containers ?? [])].some(
          (own) => own.name === name,
        ),
    );
  if (names.length === 0) return undefined;
  const configuration = `the injector of ${names.join(', ')}`;
  return { [`${PATCH}round_0_index_0`]: JSON.stringify({ configuration, webhook: configuration, patch: added }) };
}

/** The webhook configurations that changed the pod. */
export const injectorsOf = rememberingFrozen((injections: Injections): string => {
  const names = recordedCalls(injections).flatMap(({ mutated, configuration }) => (mutated ? [configuration] : []));
  return [...new Set(names)].join(', ');
});
