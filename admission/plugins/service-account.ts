import type { ServiceAccount } from 'kubernetes-types/core/v1.js';
import { type Container, containersOf, type Pod, type Volume } from '../../kube/pod.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Context, Denial, Plugin } from '../plugin.ts';
import { PROVISIONED } from './shared/namespaces.ts';
import { isMirrorPod, projectionsOf, referencesSecrets } from './shared/pod-references.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { on } from './shared/requests.ts';

const VOLUME_PREFIX = 'kube-api-access-';
/** The server draws five random characters. Fixed ones keep replays repeatable. */
const VOLUME_NAME = `${VOLUME_PREFIX}xxxxx`;
const MOUNT_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';

const isPodCreate = on('pods', 'CREATE');
const isDebugging = on('pods/ephemeralcontainers', 'UPDATE');

/** Gives a new pod its service account, token volume and pull secrets, and checks that the account exists. */
export const serviceAccount: Plugin = {
  name: 'ServiceAccount',
  onByDefault: true,
  reads: ['serviceaccounts'],
  refusals: {
    mutate: forbiddenFor(
      /error looking up service account /,
      /a mirror pod may not /,
      /(volume with|(init )?container \S+ with|imagePullSecrets\[).* is not allowed because service account /,
    ),
    validate: forbiddenFor(/no service account specified for pod /, /ephemeral container \S+ with env/),
  },
  create: () => ({
    handles: (target) => isPodCreate(target) || isDebugging(target),
    mutate(request, context) {
      if (request.subresource) return;
      const pod = request.object<Pod>();
      if (!isMirrorPod(pod)) {
        pod.spec.serviceAccountName ||= 'default';
        pod.spec.serviceAccount = pod.spec.serviceAccountName;
        const account = accountOf(request, context, pod.spec.serviceAccountName);
        if (account) equip(pod, account);
      }
      return validate(request, context);
    },
    validate,
  }),
};

function accountOf(request: Attributes, context: Context, name: string): ServiceAccount | undefined {
  // The server waits for the controller to give a new namespace its default account.
  if (name === 'default' && context.scratch.has(PROVISIONED)) return {};
  const get = () => context.cluster.get<ServiceAccount>('serviceaccounts', request.namespace, name);
  if (name !== 'default' && context.recorded !== 'passed') return get();
  const known = ifKnown(() => ({ account: get() }));
  if (known) return known.account;
  context.assume('A service account that no input shows, if it is the default one or was accepted, has no settings.');
  return {};
}

function equip({ spec }: Pod, account: ServiceAccount): void {
  if (!spec.imagePullSecrets?.length && account.imagePullSecrets?.length) {
    spec.imagePullSecrets = account.imagePullSecrets.map(({ name }) => ({ name }));
  }
  if (!(spec.automountServiceAccountToken ?? account.automountServiceAccountToken ?? true)) return;

  const existing = spec.volumes?.find(({ name }) => name.startsWith(VOLUME_PREFIX));
  const unmounted = containersOf(spec).filter(
    (c) => !c.volumeMounts?.some(({ mountPath }) => mountPath === MOUNT_PATH),
  );
  for (const container of unmounted) {
    container.volumeMounts ??= [];
    container.volumeMounts.push({ name: existing?.name ?? VOLUME_NAME, readOnly: true, mountPath: MOUNT_PATH });
  }
  if (unmounted.length && !existing) spec.volumes = [...(spec.volumes ?? []), tokenVolume()];
}

function tokenVolume(): Volume {
  const namespace = { path: 'namespace', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' } };
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    { downwardAPI: { items: [namespace] } },
  ];
  return { name: VOLUME_NAME, projected: { sources, defaultMode: 0o644 } };
}

function validate(request: Attributes, context: Context): Denial | undefined {
  const pod = request.object<Pod>();
  if (!request.subresource && isMirrorPod(pod)) {
    if (pod.spec.serviceAccountName) return refuse(request, 'a mirror pod may not reference service accounts');
    if (referencesSecrets(pod)) return refuse(request, 'a mirror pod may not reference secrets');
    if (!projectionsOf(pod).some((source) => source.serviceAccountToken)) return;
    return refuse(request, 'a mirror pod may not use ServiceAccountToken volume projections');
  }

  const { namespace } = request;
  const name = pod.spec.serviceAccountName;
  if (!name)
    return refuse(request, `no service account specified for pod ${namespace}/${request.name}`, 'no service account');
  const account = accountOf(request, context, name);
  if (!account) {
    const cause = `error looking up service account ${namespace}/${name}: serviceaccount ${quote(name)} not found`;
    return refuse(request, cause, `service account ${name} does not exist`);
  }
  if (
    !/^(1|t|T|true|TRUE|True)$/.test(account.metadata?.annotations?.['kubernetes.io/enforce-mountable-secrets'] ?? '')
  ) {
    return;
  }
  for (const { use, secret, kind } of secretUses(pod, request.subresource !== '')) {
    const listed = kind === 'secret' ? account.secrets : account.imagePullSecrets;
    if (listed?.some((reference) => reference.name === secret)) continue;
    const cause = `${use}="${secret}" is not allowed because service account ${name} does not reference that ${kind}`;
    return refuse(request, cause, `service account ${name} does not list secret ${secret}`);
  }
}

interface SecretUse {
  readonly use: string;
  readonly secret: string | undefined;
  readonly kind: 'secret' | 'imagePullSecret';
}

/** The uses that `enforce-mountable-secrets` restricts, in the order that the server checks them. */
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
