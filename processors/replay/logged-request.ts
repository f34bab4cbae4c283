import type { Phase } from '../../admission/chain.ts';
import { DEFINITIONS } from '../../admission/matching/rules.ts';
import { ifKnown, isMalformed, MALFORMED, MissingEvidence } from '../../admission/missing-evidence.ts';
import type { Attributes } from '../../admission/plugin.ts';
import type { Recorded } from '../../admission/record.ts';
import type { Evidence } from '../../admission/ruling.ts';
import { TRUNCATED } from '../../ingest/cut-event.ts';
import { intern } from '../../ingest/targets.ts';
import type { Request } from '../../ingest/types.ts';
import { prepareForCreate } from '../../kube/create.ts';
import { applySchemaDefaults, type CustomResourceDefinition } from '../../kube/defaults/custom.ts';
import { applyDefaults } from '../../kube/defaults.ts';
import { clone, isEmpty, isObject } from '../../kube/json.ts';
import { applyPatch, PatchError } from '../../kube/patch/index.ts';
import { holdsPod, type Pod } from '../../kube/pod.ts';
import { rememberingLong } from '../../kube/remember.ts';
import { BUILT_IN_RESOURCES, resourceId } from '../../kube/resources.ts';
import { formatTime } from '../../kube/time.ts';
import type { KubeObject, ResourceId, Target } from '../../kube/types.ts';
import type { Lineage } from '../findings/workloads.ts';
import type { ClusterState } from '../state/cluster-state.ts';
import { type Entry, objectOf, parseObject } from '../state/entry.ts';
import type { Kin } from '../state/kin.ts';
import {
  haveSameImages,
  kinOf,
  type Outline,
  outlineOf,
  templateLikenessOf,
  withoutManagedFields,
} from '../state/object-text.ts';
import { oldObjectOf } from './old-object.ts';
import { connectOptionsOf } from './request-options.ts';
import { RequestView } from './request-view.ts';

export const NO_BODY = 'the log has no body for this request; log writes to this resource at level Request or above';
export const NO_OLD_OBJECT =
  'no input shows the object before this write; pass a dump from before the log with --state';
const CUT_SHORT = 'the event was cut short, by the API server or a log service; raise its size limit';
const BAD_BODY = 'the logged body does not fit the object as last known; log writes at level RequestResponse';

/** The subresources whose response is some other thing than the object that admission saw. */
const ANSWERS_OTHERWISE = new Set(['binding', 'eviction', 'token']);

/** A controller sends a refused pod again and again, byte for byte. */
const retriedPod = rememberingLong(100, (json) => parseObject(json) ?? null);

export interface Surroundings {
  readonly state: ClusterState;
  readonly minor: number;
  readonly keepsManagedFields: boolean;
  /** Set when the scenarios only set Pod Security labels, and the cluster has no policies. */
  readonly triesOnlyLevels: boolean;
}

/** A request of the log with the objects around it. Each is worked out once, for all scenarios, and only if asked for. */
export class LoggedRequest implements Evidence {
  readonly request: Request;
  readonly record: Recorded;
  readonly target: Target;
  readonly resource: ResourceId;
  /** The space that holds its object, which for a Namespace is the cluster's. */
  readonly home: string;
  /** The object as it was last known. */
  readonly before: Entry | undefined;
  readonly namespace: string;
  readonly isPodCreate: boolean;
  rebuilt: Evidence['rebuilt'];
  /** Kept here by `lineageOfRequest`. */
  lineage: Lineage | undefined;
  #annotations: Request['annotations'] | undefined;
  #json: string | null | undefined;
  #stored: KubeObject | null | undefined;
  #sent: KubeObject | null | undefined;
  #outline: Outline | null | undefined;
  #template: Pod | null | undefined;
  #kin: Kin | null | undefined;
  #name: string | undefined;
  readonly #around: Surroundings;

  /** @param before Stands in for the state's entry: one item of a `deletecollection`. */
  constructor(request: Request, target: Target, record: Recorded, around: Surroundings, before?: Entry) {
    this.request = request;
    this.record = record;
    this.namespace = request.namespace;
    this.resource = resourceId(target);
    this.home = this.resource === 'namespaces' ? '' : request.namespace;
    this.before = before ?? around.state.entry(this.resource, this.home, request.name);
    this.#around = around;
    // Only the code of a success tells that an apply created the object.
    const wouldCreate =
      record.denial &&
      target.operation === 'UPDATE' &&
      !this.before &&
      (this.#isApply() || (request.verb === 'patch' && around.state.isAbsent(this.resource, this.home, request.name)));
    this.target = wouldCreate && !target.subresource ? intern('CREATE', target).target : target;
    this.isPodCreate = this.resource === 'pods' && this.target.operation === 'CREATE' && !target.subresource;
  }

  /** The audit annotations. Those of webhooks may be added, for a request that never reached them. */
  get annotations(): Request['annotations'] {
    return this.#annotations ?? this.request.annotations;
  }

  assumeAnnotations(annotations: Request['annotations']): void {
    if (!isEmpty(annotations)) this.#annotations = { ...annotations, ...this.request.annotations };
  }

  /** The object's name once the server had made one up, or else its `generateName`. */
  get name(): string {
    if (this.request.name || this.target.operation !== 'CREATE') return this.request.name;
    if (this.#name === undefined) {
      const { name, generateName = '' } = (this.outline ?? this.stored() ?? this.sent())?.metadata ?? {};
      const refused = /^\S+ "([^"]+)" is forbidden/.exec(this.record.denial?.message ?? '')?.[1];
      this.#name = name ?? refused ?? generateName;
    }
    return this.#name;
  }

  /** The response, if it is an object and not a Status. */
  get json(): string | undefined {
    if (this.#json === undefined) {
      const json = this.record.denial ? undefined : this.request.responseJson();
      const isStatus = json !== undefined && json.length < 2000 && json.includes('"kind":"Status"');
      const cuts = !this.#around.keepsManagedFields && BUILT_IN_RESOURCES.has(this.resource);
      this.#json =
        json === undefined || (isStatus && parseObject(json)?.kind === 'Status')
          ? null
          : cuts
            ? withoutManagedFields(json)
            : json;
    }
    return this.#json ?? undefined;
  }

  /** For a pod that was created: what most questions about it need, for much less than `stored` costs. */
  get outline(): Outline | undefined {
    if (this.#outline === undefined) {
      const json = this.isPodCreate ? this.json : undefined;
      this.#outline = (json !== undefined && outlineOf(json)) || null;
    }
    return this.#outline ?? undefined;
  }

  /** Whose the object in the response is, for less than `stored` costs. */
  get kin(): Kin | undefined {
    if (this.#kin === undefined) {
      const { json } = this;
      this.#kin = (this.outline ?? this.parsed)?.metadata ?? ((json !== undefined && kinOf(json)) || null);
    }
    return this.#kin ?? undefined;
  }

  /** See `Attributes.likeness`. */
  get likeness(): Pod | undefined {
    if (this.resource === 'pods') return this.outline?.likeness;
    if (this.#template === undefined) {
      const json = holdsPod(this.target) && !this.target.subresource ? this.json : undefined;
      this.#template = (json !== undefined && templateLikenessOf(json)) || null;
    }
    return this.#template ?? undefined;
  }

  get storedLikeness(): Pod | undefined {
    return this.json === undefined ? undefined : this.outline?.likeness;
  }

  /** See `Attributes.keepsImages`. A dump may be newer than this request, and a review brings its own old pod. */
  get keepsImages(): boolean {
    const old = this.request.status && this.before?.dumpedAt === undefined ? this.before?.json : undefined;
    return old !== undefined && this.json !== undefined && haveSameImages(this.json, old);
  }

  assumeOutline(outline: Outline): void {
    this.#outline = outline;
  }

  /** For an imagined request: gives the object that validation sees, which saves working it out. */
  assumeStored(object: KubeObject): void {
    this.#stored = object;
  }

  /** The response if it has been parsed, so that state need not parse it again. */
  get parsed(): KubeObject | undefined {
    return this.#stored ?? undefined;
  }

  attributes(phase: Phase, object: () => KubeObject, isUnaltered = false): Attributes {
    return new RequestView(this, phase, object, isUnaltered);
  }

  stored(): KubeObject | undefined {
    if (this.#stored === undefined) {
      const { operation, subresource } = this.target;
      const isAnswer = operation !== 'DELETE' && (!this.request.status || !ANSWERS_OTHERWISE.has(subresource));
      this.#stored = (isAnswer && parseObject(this.json)) || null;
      // Some log stores drop it.
      if (this.#stored) this.#stored.metadata ??= operation === 'CONNECT' ? undefined : this.#identity();
    }
    return this.#stored ?? undefined;
  }

  /** The request's own body, whatever it is. Never edit it. */
  sent(): KubeObject | undefined {
    if (this.#sent === undefined) {
      const json = this.request.requestJson();
      this.#sent = json && this.isPodCreate && this.record.denial ? retriedPod(json) : (parseObject(json) ?? null);
    }
    return this.#sent ?? undefined;
  }

  patch(): unknown {
    return this.request.verb === 'patch' ? this.sent() : undefined;
  }

  submitted(): KubeObject {
    const { operation } = this.target;
    if (operation === 'DELETE') return null as unknown as KubeObject;
    const stored = () => clone(this.stored()) ?? lacks(this.#whyNoBody());
    if (!this.request.status) return stored();
    if (operation === 'CONNECT') return connectOptionsOf(this.request);
    const body = parseObject(this.request.requestJson());
    if (!body) return stored();
    try {
      const isPatch = this.request.verb === 'patch' && operation === 'UPDATE';
      const old = isPatch ? (this.stored() ? ifKnown(() => this.old()) : this.old()) : undefined;
      if (isPatch && !old) return stored();
      const object = old ? applyPatch(old, body, { apply: this.#isApply(), result: this.stored() }) : body;
      object.metadata ??= this.#identity();
      if (this.home) object.metadata.namespace = this.home;
      const definition = objectOf<CustomResourceDefinition>(this.#around.state.entry(DEFINITIONS, '', this.resource));
      if (definition) applySchemaDefaults(object, definition);
      return applyDefaults(object);
    } catch (error) {
      if (!(error instanceof PatchError || isMalformed(error))) throw error;
      return clone(this.stored()) ?? lacks(BAD_BODY);
    }
  }

  complete(object: KubeObject): KubeObject {
    const { operation, subresource } = this.target;
    if (subresource || !this.request.status || (operation !== 'CREATE' && operation !== 'UPDATE')) return object;
    const known = (this.stored() ?? (operation === 'UPDATE' ? ifKnown(() => this.old()) : undefined))?.metadata;
    const {
      uid = this.request.id,
      creationTimestamp = `${formatTime(this.request.time).slice(0, 19)}Z`,
      generation,
    } = known ?? {};
    object.metadata = {
      ...object.metadata,
      name: this.name,
      uid,
      creationTimestamp,
      ...(generation && { generation }),
    };
    return operation === 'CREATE' ? prepareForCreate(object, this.#around.minor) : object;
  }

  old(): KubeObject {
    const { operation } = this.target;
    if (operation === 'CREATE' || operation === 'CONNECT') return null as unknown as KubeObject;
    return oldObjectOf(this, this.#around.state) ?? lacks(NO_OLD_OBJECT);
  }

  #whyNoBody(): string {
    if (this.request.annotations[TRUNCATED]) return CUT_SHORT;
    return this.request.requestJson() === undefined ? NO_BODY : MALFORMED.reason;
  }

  #isApply(): boolean {
    const patch = this.request.uri.includes('fieldManager=') && this.patch();
    return isObject(patch) && 'apiVersion' in patch && 'kind' in patch;
  }

  #identity(): KubeObject['metadata'] & object {
    return { ...(this.request.name && { name: this.request.name }), ...(this.home && { namespace: this.home }) };
  }
}

function lacks(reason: string): never {
  throw new MissingEvidence(reason);
}
