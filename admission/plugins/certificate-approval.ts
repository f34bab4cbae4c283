import type { Plugin } from '../plugin.ts';
import { RBAC_RESOURCES } from '../rbac.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { on } from './shared/requests.ts';
import { forbiddenSigner, SIGNING_REQUESTS } from './shared/signers.ts';

/** Approving or denying a signing request takes the `approve` verb on its signer. */
export const certificateApproval: Plugin = {
  name: 'CertificateApproval',
  onByDefault: true,
  reads: RBAC_RESOURCES,
  ignoresPods: true,
  refusals: { validate: forbiddenFor(/user not permitted to approve requests with signerName /) },
  create: () => ({
    handles: on(`${SIGNING_REQUESTS}/approval`, 'UPDATE'),
    validate(request, { cluster }) {
      const signer = forbiddenSigner(request, cluster, 'approve');
      if (signer) return refuse(request, `user not permitted to approve requests with signerName ${quote(signer)}`);
    },
  }),
};
