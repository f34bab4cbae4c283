import type { Attributes, Cluster, Denial, Settings } from '../../plugin.ts';

/** A request from a kubelet. */
export interface NodeRequest {
  readonly request: Attributes;
  readonly cluster: Cluster;
  readonly settings: Settings;
  /** The name of the kubelet's node. */
  readonly node: string;
  deny(cause: string): Denial;
}

/** What a kubelet may do to one resource. */
export type Rule = (from: NodeRequest) => Denial | undefined;
