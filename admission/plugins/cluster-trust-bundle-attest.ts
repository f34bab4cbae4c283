import type { Plugin } from '../plugin.ts';
import { RBAC_RESOURCES } from '../rbac.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { changes, on } from './shared/requests.ts';
import { forbiddenSigner } from './shared/signers.ts';

/** All that an update can change, other than the finalizers and owners that the garbage collector edits. */
const ATTESTED = ['spec', 'metadata.labels', 'metadata.annotations'];

/** Writing a signer's trust bundle takes the `attest` verb on that signer. */
export const clusterTrustBundleAttest: Plugin = {
  name: 'ClusterTrustBundleAttest',
  onByDefault: true,
  reads: RBAC_RESOURCES,
  ignoresPods: true,
  refusals: { validate: forbiddenFor(/user not permitted to attest for signerName /) },
  // Its feature gate also turns on the API, so any request for a bundle shows that the gate is on.
  create: () => ({
    handles: on('clustertrustbundles.certificates.k8s.io', 'CREATE', 'UPDATE'),
    validate(request, { cluster }) {
      const signer = forbiddenSigner(request, cluster, 'attest');
      if (!signer || (request.operation === 'UPDATE' && !ATTESTED.some((path) => changes(request, path)))) return;
      return refuse(request, `user not permitted to attest for signerName ${quote(signer)}`);
    },
  }),
};
