import { ifKnown } from '../../missing-evidence.ts';
import type { Attributes, Cluster } from '../../plugin.ts';
import { authorize } from '../../rbac.ts';

export const SIGNING_REQUESTS = 'certificatesigningrequests.certificates.k8s.io';

interface Signed {
  spec?: { signerName?: string };
}

/**
 * The object's signer, if the user lacks the verb on both it and its domain (`example.com/*`).
 * The object is not read for a user who has the verb on every signer.
 */
export function forbiddenSigner(request: Attributes, cluster: Cluster, verb: string): string | undefined {
  const may = (name: string) =>
    authorize(cluster, { user: request.user, verb, group: 'certificates.k8s.io', resource: 'signers', name }).allowed;
  if (ifKnown(() => may(''))) return undefined;
  // The stored signer counts, and as it cannot change, the incoming object stands in where that is unknown.
  const stored = request.operation === 'UPDATE' ? ifKnown(() => request.oldObject<Signed>()) : undefined;
  const signer = (stored ?? request.object<Signed>()).spec?.signerName;
  if (!signer) return undefined;
  const names = [signer, `${signer.split('/')[0]}/*`];
  return names.some((name) => ifKnown(() => may(name))) || names.some(may) ? undefined : signer;
}
