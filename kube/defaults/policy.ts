import type * as registration from 'kubernetes-types/admissionregistration/v1.js';
import type { NetworkPolicy } from 'kubernetes-types/networking/v1.js';
import type { RoleBinding } from 'kubernetes-types/rbac/v1.js';
import type { PriorityClass } from 'kubernetes-types/scheduling/v1.js';
import type { StorageClass } from 'kubernetes-types/storage/v1.js';

const RBAC_GROUP = 'rbac.authorization.k8s.io';

function defaultScopes(rules: { operations?: string[]; scope?: string }[] = []): void {
  for (const rule of rules) rule.scope ??= '*';
}

function defaultMatch(match: registration.MatchResources | undefined): void {
  if (!match) return;
  match.matchPolicy ??= 'Equivalent';
  match.namespaceSelector ??= {};
  match.objectSelector ??= {};
  defaultScopes(match.resourceRules);
  defaultScopes(match.excludeResourceRules);
}

export function defaultAdmissionPolicy({ spec }: registration.ValidatingAdmissionPolicy): void {
  if (spec) spec.failurePolicy ??= 'Fail';
  defaultMatch(spec?.matchConstraints);
}

export function defaultAdmissionBinding({ spec }: registration.ValidatingAdmissionPolicyBinding): void {
  defaultMatch(spec?.matchResources);
}

export function defaultWebhooks({ kind, webhooks }: registration.MutatingWebhookConfiguration): void {
  for (const webhook of webhooks ?? []) {
    defaultMatch(webhook);
    webhook.failurePolicy ??= 'Fail';
    webhook.timeoutSeconds ??= 10;
    if (kind === 'MutatingWebhookConfiguration') webhook.reinvocationPolicy ??= 'Never';
    if (webhook.clientConfig?.service) webhook.clientConfig.service.port ??= 443;
    defaultScopes(webhook.rules);
  }
}

export function defaultPriorityClass(priorityClass: PriorityClass): void {
  priorityClass.value ??= 0;
  priorityClass.preemptionPolicy ??= 'PreemptLowerPriority';
}

export function defaultStorageClass(storageClass: StorageClass): void {
  storageClass.reclaimPolicy ??= 'Delete';
  storageClass.volumeBindingMode ??= 'Immediate';
}

export function defaultRoleBinding({ roleRef, subjects }: RoleBinding): void {
  if (roleRef) roleRef.apiGroup ||= RBAC_GROUP;
  for (const subject of subjects ?? []) if (subject.kind !== 'ServiceAccount') subject.apiGroup ||= RBAC_GROUP;
}

export function defaultNetworkPolicy({ spec }: NetworkPolicy): void {
  if (!spec) return;
  spec.podSelector ??= {};
  if (!spec.policyTypes?.length) spec.policyTypes = spec.egress?.length ? ['Ingress', 'Egress'] : ['Ingress'];
  for (const rule of [...(spec.ingress ?? []), ...(spec.egress ?? [])]) {
    for (const port of rule.ports ?? []) port.protocol ??= 'TCP';
  }
}
