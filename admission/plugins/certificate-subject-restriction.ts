import type { CertificateSigningRequest } from 'kubernetes-types/certificates/v1.js';
import type { Plugin } from '../plugin.ts';
import { subjectOf } from './shared/csr-subject.ts';
import { forbiddenFor, refuse } from './shared/refusals.ts';
import { on } from './shared/requests.ts';
import { SIGNING_REQUESTS } from './shared/signers.ts';

const SIGNER = 'kubernetes.io/kube-apiserver-client';

/** Refuses to request a client certificate for the group that bypasses RBAC. */
export const certificateSubjectRestriction: Plugin = {
  name: 'CertificateSubjectRestriction',
  onByDefault: true,
  reads: [],
  refusals: { validate: forbiddenFor(/use of \S+ signer with system:masters group is not allowed$/) },
  create: () => ({
    handles: on(SIGNING_REQUESTS, 'CREATE'),
    validate(request) {
      const { spec } = request.object<CertificateSigningRequest>();
      if (spec?.signerName !== SIGNER) return;
      // API validation has already refused a request that cannot be parsed.
      const subject = subjectOf(spec.request);
      if ('error' in subject || !subject.organizations.includes('system:masters')) return;
      return refuse(request, `use of ${SIGNER} signer with system:masters group is not allowed`);
    },
  }),
};
