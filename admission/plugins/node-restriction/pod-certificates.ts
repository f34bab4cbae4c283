import type { Pod } from '../../../kube/pod.ts';
import { authorize } from '../../rbac.ts';
import { isMirrorPod, projectionsOf } from '../shared/pod-references.ts';
import { failure, quote } from '../shared/refusals.ts';
import type { Rule } from './rule.ts';

type Named = `${'node' | 'pod' | 'serviceAccount'}${'Name' | 'UID'}` | 'signerName';

const STALE = 'the PodCertificateRequest does not match the cluster';

/** A kubelet may ask for a certificate only for one of its own pods. What a stale cache could explain is a 500. */
export const restrictPodCertificate: Rule = ({ request, cluster, settings, node, deny }) => {
  const { operation, user, group, namespace } = request;
  if (operation !== 'CREATE') return deny(`unexpected operation ${operation}`);
  const { spec } = request.object<{ spec: Record<Named, string> }>();
  const podName = quote(`${namespace}/${spec.podName}`);
  const subject = `PodCertificateRequest for pod ${podName}`;
  const missing = (what: string, singular: string, name: string) =>
    failure(`while retrieving ${what} named in the PodCertificateRequest: ${singular} ${quote(name)} not found`, STALE);

  if (spec.nodeName !== node) {
    return deny(
      `PodCertificateRequest.Spec.NodeName=${quote(spec.nodeName)}, which is not the requesting node ${quote(node)}`,
    );
  }
  const nodeUid = cluster.get('nodes', '', node)?.metadata?.uid;
  if (!nodeUid) return missing(`node ${quote(node)}`, 'node', node);
  if (nodeUid !== spec.nodeUID) {
    return failure(
      `${subject} names node UID ${quote(spec.nodeUID)}, inconsistent with the running node (${quote(nodeUid)})`,
      STALE,
    );
  }

  const pod = cluster.get<Pod>('pods', namespace, spec.podName);
  if (!pod) return missing(`pod ${podName}`, 'pod', spec.podName);
  if (pod.metadata?.uid !== spec.podUID) {
    return failure(
      `${subject} contains pod UID (${quote(spec.podUID)}) which differs from running pod ${quote(pod.metadata?.uid)}`,
      STALE,
    );
  }
  if (pod.spec.nodeName !== node)
    return deny(`pod ${podName} is not running on node ${quote(node)} named in the PodCertificateRequest`);
  if (isMirrorPod(pod)) return deny(`pod ${podName} is a mirror pod`);

  const name = spec.serviceAccountName;
  if (pod.spec.serviceAccountName !== name) {
    return deny(
      `${subject} contains serviceAccountName (${quote(name)}) that differs from running pod (${quote(pod.spec.serviceAccountName)})`,
    );
  }
  const accountUid = cluster.get('serviceaccounts', namespace, name)?.metadata?.uid;
  if (!accountUid) return missing(`service account ${quote(`${namespace}/${name}`)}`, 'serviceaccount', name);
  if (accountUid !== spec.serviceAccountUID) {
    return failure(
      `${subject} names service account UID ${quote(spec.serviceAccountUID)}, which differs from the running service account (${quote(accountUid)})`,
      STALE,
    );
  }

  const sources = projectionsOf(pod) as { podCertificate?: { signerName?: string } }[];
  if (settings.minor < 37 || sources.some((source) => source.podCertificate?.signerName === spec.signerName)) return;
  const verb = 'request-serviceaccounts-podcertificate-signer';
  const resource = spec.signerName.replaceAll('/', ':');
  if (authorize(cluster, { user, verb, group, resource, namespace, name }).allowed) return;
  return deny(`pod ${podName} does not mount a podCertificate projected volume for signer ${quote(spec.signerName)}`);
};
