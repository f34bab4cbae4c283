import type * as admission from 'kubernetes-types/admissionregistration/v1.js';
import type { LabelSelector } from 'kubernetes-types/meta/v1.js';
import { ifKnown } from '../../admission/missing-evidence.ts';
import { isEqual } from '../../kube/json.ts';
import { matchesSelector } from '../../kube/selectors.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';
import { REAL } from '../../store/results.ts';
import { isNamespaceGone } from '../findings/namespace-summary.ts';
import { requester } from '../findings/workloads.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import { EXTENSIONS_GROUP } from '../replay/needs.ts';
import { ifRealityIsRecorded, type Observer } from '../replay/observer.ts';
import type { ClusterState } from '../state/cluster-state.ts';
import { type Author, objectOf } from '../state/entry.ts';
import { GUARD_TYPES, type Guard } from './terms.ts';

export const GUARD = 'guard';

/** A change to something that refuses requests. Null: it did not exist. Absent: no input shows it. */
export interface GuardFact {
  readonly resource: ResourceId;
  readonly name: string;
  readonly before?: Guard | null;
  readonly after?: Guard | null;
  /** Absent when only a dump shows the change. */
  readonly by?: Author;
  readonly id?: string;
}

/** Notes each change to a policy, webhook or quota, and each relabelling that changes which of them select a namespace. */
export const guards: Observer = {
  isNeeded: ifRealityIsRecorded,

  changed({ resource, namespace, name, before, after }, cause, replay) {
    const { state } = replay;
    const type = GUARD_TYPES.get(resource);
    const isRelabelling = resource === 'namespaces' && cause?.logged.target.operation === 'UPDATE' && after;
    if (!type && !isRelabelling) return;
    const logged = cause?.logged;
    const old = logged ? ifKnown(() => logged.old()) : objectOf(before);
    const note = (place: string, change: Pick<GuardFact, 'before' | 'after'>) => {
      if (change.before !== undefined && isEqual(change.before, change.after)) return;
      const fact: GuardFact = { resource, name, ...change, by: logged && requester(logged), id: logged?.request.id };
      replay.fact(REAL, place, GUARD, fact);
    };
    const object = objectOf(after);
    if (!type) {
      if (old && object && !isEqual(old.metadata?.labels, object.metadata?.labels))
        note(name, { before: selectorsMatching(old, state), after: selectorsMatching(object, state) });
      return;
    }
    // A namespace takes its quotas with it.
    if (namespace && isNamespaceGone(state.touch(namespace), state)) return;
    if (after && (logged ? leavesRules(logged) : !old)) return;
    note(namespace, { before: old && type.guardOf(old), after: after ? object && type.guardOf(object) : null });
  },
};

/** Whether a write surely changes no rule: a status, a delete that must wait, or a patch of metadata or a CA bundle. */
function leavesRules(logged: LoggedRequest): boolean {
  const { operation, subresource } = logged.target;
  if (subresource || operation === 'DELETE') return true;
  const patch = operation === 'UPDATE' ? logged.patch() : undefined;
  if (Array.isArray(patch)) return patch.every((step) => /^\/metadata\/|\/caBundle$/.test(step?.path));
  return patch !== undefined && Object.keys(patch as object).every((key) => key === 'metadata');
}

/** The policies, bindings and validating webhooks whose namespace selector takes this namespace. */
function selectorsMatching({ metadata }: KubeObject, state: ClusterState): Guard {
  const holds: string[] = [];
  const consider = (rule: string, selector: LabelSelector | undefined) => {
    if (matchesSelector(selector, metadata?.labels)) holds.push(rule);
  };
  const all = <T>(resource: string) =>
    [...state.entries(`${resource}.${EXTENSIONS_GROUP}`, '')].map(([name, it]) => [name, objectOf<T>(it)] as const);
  for (const [name, it] of all<admission.ValidatingAdmissionPolicy>('validatingadmissionpolicies'))
    consider(`policy ${name}`, it?.spec?.matchConstraints?.namespaceSelector);
  for (const [name, it] of all<admission.ValidatingAdmissionPolicyBinding>('validatingadmissionpolicybindings'))
    consider(`binding ${name}`, it?.spec?.matchResources?.namespaceSelector);
  for (const [, it] of all<admission.ValidatingWebhookConfiguration>('validatingwebhookconfigurations'))
    for (const { name, namespaceSelector } of it?.webhooks ?? []) consider(`webhook ${name}`, namespaceSelector);
  return [['', { holds }]];
}
