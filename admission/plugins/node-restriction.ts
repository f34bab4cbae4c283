import { resourceId } from '../../kube/resources.ts';
import type { ResourceId } from '../../kube/types.ts';
import type { Plugin } from '../plugin.ts';
import { nodeNameOf, RBAC_RESOURCES } from '../rbac.ts';
import { restrictNode } from './node-restriction/nodes.ts';
import {
  restrictClaim,
  restrictCsiNode,
  restrictLease,
  restrictResourceSlice,
  restrictSigningRequest,
} from './node-restriction/own-objects.ts';
import { restrictPodCertificate } from './node-restriction/pod-certificates.ts';
import { restrictPod } from './node-restriction/pods.ts';
import type { Rule } from './node-restriction/rule.ts';
import { restrictToken } from './node-restriction/tokens.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { SIGNING_REQUESTS } from './shared/signers.ts';

const RULES: ReadonlyMap<ResourceId, Rule> = new Map([
  [SIGNING_REQUESTS, restrictSigningRequest],
  ['csinodes.storage.k8s.io', restrictCsiNode],
  ['leases.coordination.k8s.io', restrictLease],
  ['nodes', restrictNode],
  ['persistentvolumeclaims', restrictClaim],
  ['podcertificaterequests.certificates.k8s.io', restrictPodCertificate],
  ['pods', restrictPod],
  ['resourceslices.resource.k8s.io', restrictResourceSlice],
  ['serviceaccounts', restrictToken],
]);

const FORBIDDEN = forbiddenFor(
  /node \S+ (can only|can not|cannot|must not|is not allowed|UID mismatch)/,
  /node (requested token|may only request)/,
  /can only (access|create|delete) (leases|node lease|CSINode|ResourceSlice|a node CSR)/,
  /is not allowed to modify labels: |may only update PVC status|could not determine node from user /,
  /unexpected (operation|pod subresource) |pod does not have "kubernetes.io\/config.mirror"/,
  /the UID in the bound object reference |error validating audience |audience ".*" not found in pod spec volume/,
  /\S+ is not authorized to request tokens for audience |PodCertificateRequest[ .]/,
  /pod "\S+" (is not running on node|is a mirror pod|does not mount a podCertificate)/,
);
const STALE_CERTIFICATE_REQUEST = /^(while retrieving .* named in the )?PodCertificateRequest[ :]/;

/** Confines a kubelet to its own Node and to what is bound to it. Other users pass. */
export const nodeRestriction: Plugin = {
  name: 'NodeRestriction',
  onByDefault: false,
  reads: [
    'nodes',
    'pods',
    'serviceaccounts',
    'persistentvolumeclaims',
    'persistentvolumes',
    'csidrivers.storage.k8s.io',
    ...RBAC_RESOURCES,
  ],
  refusals: { mutate: { test: (message) => FORBIDDEN.test(message) || STALE_CERTIFICATE_REQUEST.test(message) } },
  create: (settings) => ({
    handles: (target) => target.operation !== 'CONNECT' && RULES.has(resourceId(target)),
    mutate(request, { cluster }) {
      const node = nodeNameOf(request.user);
      if (node === undefined) return;
      // Reports group by the summary, which is the same for every node.
      const deny = (cause: string) =>
        refuse(request, cause, cause.replace(/^node ("[^"]*"|\S+(?= can only evict)) /, 'a node '));
      if (!node) return deny(`could not determine node from user ${quote(request.user.username)}`);
      return RULES.get(resourceId(request))?.({ request, cluster, settings, node, deny });
    },
  }),
};
