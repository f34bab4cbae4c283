import type { ObjectMeta } from 'kubernetes-types/meta/v1.js';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };

/** Any API object, as plain JSON. */
export interface KubeObject {
  apiVersion?: string;
  kind?: string;
  metadata?: ObjectMeta;
}

/** A resource with its group, as the API server's messages spell it: `pods`, `deployments.apps`. */
export type ResourceId = string;

/** Microseconds since the Unix epoch, the precision of audit timestamps. */
export type Micros = number;

export type Operation = 'CREATE' | 'UPDATE' | 'DELETE' | 'CONNECT';

/** What a request does, and to which kind of thing. An absent part is the empty string. */
export interface Target {
  readonly operation: Operation;
  readonly group: string;
  readonly version: string;
  /** The plural name alone: `deployments`. */
  readonly resource: string;
  readonly subresource: string;
}

export interface UserInfo {
  username: string;
  uid?: string;
  groups?: string[];
  extra?: Record<string, string[]>;
}
