import type { Plugin } from '../plugin.ts';
import { RBAC_RESOURCES } from '../rbac.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { changes, on } from './shared/requests.ts';
import { forbiddenSigner, SIGNING_REQUESTS } from './shared/signers.ts';

/** Changing a signing request's certificate or conditions takes the `sign` verb on its signer. */
export const certificateSigning: Plugin = {
  name: 'CertificateSigning',
  onByDefault: true,
  reads: RBAC_RESOURCES,
  ignoresPods: true,
  refusals: { validate: forbiddenFor(/user not permitted to sign requests with signerName /) },
  create: () => ({
    handles: on(`${SIGNING_REQUESTS}/status`, 'UPDATE'),
    validate(request, { cluster }) {
      const signer = forbiddenSigner(request, cluster, 'sign');
      if (!signer || !(changes(request, 'status.certificate') || changes(request, 'status.conditions'))) return;
      return refuse(request, `user not permitted to sign requests with signerName ${quote(signer)}`);
    },
  }),
};
