import type { Pod } from '../kube/pod.ts';
import type { KubeObject, Micros, ResourceId, Target, UserInfo } from '../kube/types.ts';

import type { MissingEvidence } from './missing-evidence.ts';
import type { Usage } from './quota/usage.ts';

/** A request as a plugin sees it: the API server's `admission.Attributes`. */
export interface Attributes extends Target {
  /** The same fields again, as one shared object for each kind of request, which can key a WeakMap. */
  readonly target: Target;
  readonly id: string;
  readonly time: Micros;
  /** Empty for a cluster-scoped object. As on the server, a Namespace's own name for a request to a Namespace. */
  readonly namespace: string;
  /** Empty while a `generateName` create is in the mutating phase. */
  readonly name: string;
  readonly user: UserInfo;
  readonly dryRun: boolean;
  /** The annotations that the real request left in the audit log. */
  readonly auditAnnotations: Readonly<Record<string, string>>;
  /** Set when a log store dropped the objects' metadata, so that having no labels means nothing. */
  readonly lostMetadata?: MissingEvidence;
  /** The refusal that the real request met, whichever plugin gave it. */
  readonly recordedRefusal?: Denial;
  /**
   * The incoming object: absent for DELETE, the options for CONNECT. `mutate` edits it in place; `validate` must not.
   * Parsing is lazy, so ask only when the answer depends on it.
   * @throws {MissingEvidence} when the log does not show it.
   */
  object<T = KubeObject>(): T;
  /**
   * A new pod, or a workload's template, without what neither Pod Security nor a quota reads: its images, the name of its
   * token volume, its node, and all metadata but the annotations for AppArmor and seccomp.
   * All that are alike share one frozen object, so what is worked out from it can be kept. Where absent, ask for `object`.
   */
  readonly likeness?: Pod;
  /** The same, only where it is of a pod as it was stored, and so has all that mutators add for a quota to charge. */
  readonly storedLikeness?: Pod;
  /** Set for a pod's update where it shows at a glance that no image is new. Where absent, compare the objects. */
  readonly keepsImages?: boolean;
  /**
   * The stored object before an UPDATE or DELETE. Never edit it.
   * @throws {MissingEvidence} when neither the log nor a dump shows it.
   */
  oldObject<T = KubeObject>(): T;
  /** The body of a PATCH, which can settle a question when the old object is unknown. */
  patch(): unknown;
  /** CreateOptions, UpdateOptions or DeleteOptions, as webhooks and policies receive them. */
  options(): KubeObject | null;
}

/** The cluster at the moment of a request, with the scenario in force. An unchanged object keeps its identity. */
export interface Cluster {
  /**
   * Pass an empty namespace for a cluster-scoped object, a Namespace included. Undefined: known not to exist.
   * @throws {MissingEvidence} when nothing shows whether it exists, or what it holds.
   */
  get<T = KubeObject>(resource: ResourceId, namespace: string, name: string): T | undefined;
  /**
   * The known objects, by name. The same array comes back until one changes, so it can key a WeakMap.
   * @throws {MissingEvidence} when one is known to exist but was logged without a body, unless only the `seen` are asked for.
   */
  list<T = KubeObject>(resource: ResourceId, namespace: string, which?: 'seen'): readonly T[];
  /** The same moment without the scenario. */
  readonly real: Cluster;
  /** Whether the scenario removes this object, seen or not. */
  isRemoved(resource: ResourceId, namespace: string, name: string): boolean;
  /** Whether the scenario added this object or changed it. */
  isProposed(object: KubeObject): boolean;
  /** Whether the scenario adds, changes or removes any object of this resource there. */
  isAltered(resource: ResourceId, namespace: string): boolean;
}

/** One cause of a refusal or warning, in a form that reports can group and show. */
export interface Reason {
  /** Short and the same for every object: `hostPath volumes`, `quota compute: requests.cpu`. */
  readonly summary: string;
  /** What to change in this object. */
  readonly detail?: string;
  /** The Pod Security check, the quota, the policy or the webhook. */
  readonly rule?: string;
  /** The CEL expression that failed. */
  readonly expression?: string;
}

export interface Denial {
  readonly code: number;
  /** The whole message, byte for byte as the client reads it. */
  readonly message: string;
  readonly reasons?: readonly Reason[];
}

/** An outbound call that a plugin wants made. Only endpoints that the user named can be reached. */
export interface Call {
  /** The name under which the user maps an endpoint: a webhook's name, or `ImagePolicyWebhook`. */
  readonly endpoint: string;
  readonly body: unknown;
  readonly timeoutSeconds: number;
  readonly path?: string;
  readonly tls?: { readonly ca?: string; readonly cert?: string; readonly key?: string; readonly serverName?: string };
  readonly token?: string;
}

export type CallResult = { readonly body: unknown } | { readonly error: string };

/** What a plugin can learn and say while it judges one request. */
export interface Context {
  readonly cluster: Cluster;
  /** What this plugin really did in this phase. Undefined when it was not reached, or its input now differs. */
  readonly recorded: 'passed' | Denial | undefined;
  /** Set on the second pass over the mutators, which follows when one of them calls `reinvoke`. */
  readonly isReinvocation: boolean;
  /** False when no single verdict will be shown, so that a warning without `reasons` to report is not worth wording. */
  readonly isHeard: boolean;
  /** Plugin-private notes that last for this request, across both phases and passes. */
  readonly scratch: Map<string, unknown>;
  /** Reads one of those notes, without the cost of making room for any. */
  peek(key: string): unknown;
  /** Asks for the second pass. */
  reinvoke(): void;
  /** A warning that the client would see. */
  warn(message: string, reasons?: readonly Reason[]): void;
  /** An audit annotation that the server would write. With reasons, it is reported as an Audit result. */
  audit(key: string, value: string, reasons?: readonly Reason[]): void;
  /** Lists, in the report, something that was taken for granted. Use a fixed sentence. */
  assume(assumption: string): void;
  /** Counts a request that a policy or webhook matched, so that one which matched nothing is reported as untested. */
  exercised(rule: string, outcome: 'evaluated' | 'unknown'): void;
  /** Plain data that this plugin keeps between requests, for this scenario and namespace, or for the whole cluster. */
  memory<T>(scope: 'namespace' | 'cluster', create: () => T): T;
  /** What the objects of this request's resource are charged in its namespace. */
  usage(request: Attributes): Usage;
  /** @throws {MissingEvidence} when the user has not mapped the endpoint. */
  call(call: Call): CallResult;
}

/** A configured plugin. Each phase returns a denial, or nothing to let the request go on. */
export interface Handler {
  /** False when this kind of request can never concern the plugin. Asked of every write, so it must be cheap. */
  handles(target: Target, cluster: Cluster, namespace: string): boolean;
  mutate?(request: Attributes, context: Context): Denial | undefined;
  validate?(request: Attributes, context: Context): Denial | undefined;
  /** Further resources that it reads in this cluster, in any namespace, such as a policy's params. */
  alsoReads?(cluster: Cluster): readonly ResourceId[];
  /** Set when it keeps cluster-wide memory, so that replay cannot be split by namespace. */
  readonly needsWholeCluster?: boolean;
}

export interface Settings {
  /** The minor version of the API server: 34 for v1.34. */
  readonly minor: number;
  /** Gates set with `--feature-gates`. A gate that is absent has the default of that version. */
  readonly featureGates: Readonly<Record<string, boolean>>;
  /** This plugin's part of the AdmissionConfiguration, already read from its `path` if it had one. */
  readonly configuration?: unknown;
  /** Set when that configuration is the scenario's, not the real cluster's. */
  readonly isProposed?: boolean;
}

/** A RegExp fits. */
export interface RefusalPattern {
  test(message: string, auditAnnotations: Readonly<Record<string, string>>): boolean;
}

export interface Plugin {
  readonly name: string;
  readonly onByDefault: boolean;
  /** The resources that its answer depends on. A scenario that alters one of them changes the plugin. */
  readonly reads: readonly ResourceId[];
  /** Recognises its own refusals among recorded messages, by the phase that gives them. */
  readonly refusals?: { readonly mutate?: RefusalPattern; readonly validate?: RefusalPattern };
  /** Set when it mutates nothing and sees no pod, so that a change of Pod Security levels never needs what it reads. */
  readonly ignoresPods?: boolean;
  /** Set when it gives warnings. The log does not record them, so it runs even where the scenario leaves it alone. */
  readonly warns?: boolean;
  /** Set when users' own logic sees whole objects, so that status writes must be tracked too. */
  readonly isExtension?: boolean;
  /**
   * Set when another server gave its answers, so that its record holds whatever the input. Its `handles` tells only
   * whether the scenario's change concerns a request: it takes part in every request that goes through the chain.
   */
  readonly replaysRecord?: boolean;
  /** Set when its answer depends on earlier verdicts. It always runs, and decides itself when `recorded` still holds. */
  readonly tracksUsage?: boolean;
  /** Whether its answer would be the same for both objects, so that its record outlasts a scenario's mutation. */
  seesNoDifference?(target: Target, real: KubeObject, altered: KubeObject): boolean;
  /** Whether it can do no more than warn about such a request, in words that no finding uses. */
  onlyWarns?(target: Target): boolean;
  /** @throws {InputError} naming the field, when the configuration is bad. */
  create(settings: Settings): Handler;
  /**
   * Checks one of a scenario's manifests, of any kind, before a log is read.
   * @throws {InputError} naming the field.
   */
  check?(manifest: KubeObject): void;
}
