import type { Node } from 'kubernetes-types/core/v1.js';
import type { Attributes, Cluster, Denial } from '../../plugin.ts';
import { quote, refuse } from './refusals.ts';

export const NODE_NOT_FOUND = /node "[^"]*" not found$/;

/** Judges an update by the node that its pod is bound to, which must exist. */
export function judgeOnNode(
  request: Attributes,
  cluster: Cluster,
  nodeName: string,
  judge: (node: Node) => Denial | undefined,
): Denial | undefined {
  const node = cluster.get<Node>('nodes', '', nodeName);
  return node ? judge(node) : refuse(request, `node ${quote(nodeName)} not found`, "the pod's node does not exist");
}
