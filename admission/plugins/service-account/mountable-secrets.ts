import type { ServiceAccount } from 'kubernetes-types/core/v1.js';
import type { Container, Pod } from '../../../kube/pod.ts';
import type { Attributes, Denial } from '../../plugin.ts';
import { failure, refuse } from '../shared/refusals.ts';

const ANNOTATION = 'kubernetes.io/enforce-mountable-secrets';
/** What Go's `strconv.ParseBool` takes for true. */
const TRUE = new Set(['1', 't', 'T', 'true', 'TRUE', 'True']);

/** An account with the annotation confines its pods to the secrets that it lists. */
export function checkMountableSecrets(request: Attributes, pod: Pod, account: ServiceAccount): Denial | undefined {
  if (!TRUE.has(account.metadata?.annotations?.[ANNOTATION] ?? '')) return;
  const name = pod.spec.serviceAccountName;
  const isEphemeral = request.subresource !== '';
  for (const { use, secret, kind } of secretUses(pod, isEphemeral)) {
    const listed = kind === 'secret' ? account.secrets : account.imagePullSecrets;
    if (listed?.some((reference) => reference.name === secret)) continue;
    const cause = `${use}="${secret}" is not allowed because service account ${name} does not reference that ${kind}`;
    const summary = `service account ${name} does not list secret ${secret}`;
    return isEphemeral ? failure(cause, summary) : refuse(request, cause, summary);
  }
}

interface SecretUse {
  readonly use: string;
  readonly secret: string | undefined;
  readonly kind: 'secret' | 'imagePullSecret';
}

/** The uses that the annotation restricts, in the order that the server checks them. */
function* secretUses({ spec }: Pod, isEphemeral: boolean): Generator<SecretUse> {
  if (isEphemeral) return yield* environmentUses('ephemeral container', spec.ephemeralContainers);
  for (const { secret } of spec.volumes ?? []) {
    if (secret) yield { use: 'volume with secret.secretName', secret: secret.secretName, kind: 'secret' };
  }
  yield* environmentUses('init container', spec.initContainers);
  yield* environmentUses('container', spec.containers);
  for (const [index, { name }] of (spec.imagePullSecrets ?? []).entries()) {
    yield { use: `imagePullSecrets[${index}].name`, secret: name, kind: 'imagePullSecret' };
  }
}

function* environmentUses(role: string, containers: readonly Container[] = []): Generator<SecretUse> {
  for (const { name, env, envFrom } of containers) {
    const use = (source: string, secret?: string) =>
      ({ use: `${role} ${name} with ${source} referencing secret.secretName`, secret, kind: 'secret' }) as const;
    for (const { name: variable, valueFrom } of env ?? []) {
      if (valueFrom?.secretKeyRef) yield use(`envVar ${variable}`, valueFrom.secretKeyRef.name);
    }
    for (const { secretRef } of envFrom ?? []) if (secretRef) yield use('envFrom', secretRef.name);
  }
}
