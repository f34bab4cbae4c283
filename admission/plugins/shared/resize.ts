import type { Node } from 'kubernetes-types/core/v1.js';
import { MissingState } from '../../missing-evidence.ts';
import type { Attributes, Cluster, Denial } from '../../plugin.ts';
import { quote, refuse } from './refusals.ts';

export const NODE_NOT_FOUND = /node "[^"]*" not found$/;
const NO_NODES = new MissingState('no input shows the nodes; pass a dump that has them with --state');

/** Judges an update by the node that its pod is bound to, which must exist. */
export function judgeOnNode(
  request: Attributes,
  cluster: Cluster,
  nodeName: string,
  judge: (node: Node) => Denial | undefined,
): Denial | undefined {
  const node = cluster.get<Node>('nodes', '', nodeName);
  // A pod is bound, so there are nodes: a dump without any has left them out.
  if (!node && !cluster.list('nodes', '', 'seen').length) throw NO_NODES;
  return node ? judge(node) : refuse(request, `node ${quote(nodeName)} not found`, "the pod's node does not exist");
}
