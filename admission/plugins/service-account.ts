import type { ServiceAccount } from 'kubernetes-types/core/v1.js';
import type { Pod } from '../../kube/pod.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Context, Denial, Plugin } from '../plugin.ts';
import { equip } from './service-account/equip.ts';
import { checkMountableSecrets } from './service-account/mountable-secrets.ts';
import { PROVISIONED } from './shared/namespaces.ts';
import { isMirrorPod, projectionsOf, referencesSecrets } from './shared/pod-references.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { on } from './shared/requests.ts';

const ACCOUNTS = 'serviceaccounts';
/** The key in `context.scratch` for the name that the mutating phase looked up. */
const LOOKED_UP = 'service-account';

const isPodCreate = on('pods', 'CREATE');
const isDebugging = on('pods/ephemeralcontainers', 'UPDATE');

/** Gives a new pod its service account, token volume and pull secrets, and checks that the account exists. */
export const serviceAccount: Plugin = {
  name: 'ServiceAccount',
  onByDefault: true,
  reads: [ACCOUNTS],
  refusals: {
    mutate: forbiddenFor(
      /error looking up service account /,
      /a mirror pod may not /,
      /(volume with|(init )?container \S+ with|imagePullSecrets\[).* is not allowed because service account /,
    ),
    validate: /^(pods "[^"]*" is forbidden: no service account specified for pod |ephemeral container \S+ with env)/,
  },
  create: () => ({
    handles: (target) => isPodCreate(target) || isDebugging(target),
    mutate(request, context) {
      if (request.subresource) return;
      const pod = request.object<Pod>();
      if (isMirrorPod(pod)) return checkMirrorPod(request, pod);
      const name = pod.spec.serviceAccountName || 'default';
      pod.spec.serviceAccountName = name;
      pod.spec.serviceAccount = name;
      context.scratch.set(LOOKED_UP, name);
      const account = accountOf(request, context, name, context.recorded === 'passed');
      if (!account) return missing(request, name);
      equip(pod, account);
      return checkMountableSecrets(request, pod, account);
    },
    validate(request, context) {
      const pod = request.object<Pod>();
      if (!request.subresource && isMirrorPod(pod)) return checkMirrorPod(request, pod);
      const name = pod.spec.serviceAccountName;
      if (!name) {
        const cause = `no service account specified for pod ${request.namespace}/${request.name}`;
        return refuse(request, cause, 'no service account');
      }
      // A create that got this far had its account, unless a later mutator has named another.
      const wasFound = request.subresource
        ? context.recorded === 'passed'
        : (context.scratch.get(LOOKED_UP) ?? name) === name;
      const account = accountOf(request, context, name, wasFound);
      return account ? checkMountableSecrets(request, pod, account) : missing(request, name);
    },
  }),
};

/** @param wasFound The account is known to have existed, whatever a partial dump implies. */
function accountOf(request: Attributes, context: Context, name: string, wasFound: boolean): ServiceAccount | undefined {
  const { cluster } = context;
  if (cluster.isRemoved(ACCOUNTS, request.namespace, name)) return undefined;
  const get = () => cluster.get<ServiceAccount>(ACCOUNTS, request.namespace, name) ?? null;
  const account = wasFound || name === 'default' ? ifKnown(get) : get();
  if (account) return account;
  // The server waits for the controller to give a new namespace its default account.
  const isExpected = wasFound || (name === 'default' && context.scratch.has(PROVISIONED));
  if (account === null && !isExpected) return undefined;
  context.assume('A service account that no input shows, if it is the default one or was accepted, has no settings.');
  return {};
}

function missing(request: Attributes, name: string): Denial {
  const cause = `error looking up service account ${request.namespace}/${name}: serviceaccount ${quote(name)} not found`;
  return refuse(request, cause, `service account ${name} does not exist`);
}

function checkMirrorPod(request: Attributes, pod: Pod): Denial | undefined {
  if (pod.spec.serviceAccountName) return refuse(request, 'a mirror pod may not reference service accounts');
  if (referencesSecrets(pod)) return refuse(request, 'a mirror pod may not reference secrets');
  if (!projectionsOf(pod).some((source) => source.serviceAccountToken)) return;
  return refuse(request, 'a mirror pod may not use ServiceAccountToken volume projections');
}
