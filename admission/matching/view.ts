import type { HorizontalPodAutoscaler } from 'kubernetes-types/autoscaling/v1.js';
import { isEmpty } from '../../kube/json.ts';
import { BUILT_IN_RESOURCES, resourceId } from '../../kube/resources.ts';
import type { KubeObject } from '../../kube/types.ts';
import { ifKnown, MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Cluster } from '../plugin.ts';
import { isNamespace } from '../plugins/shared/namespaces.ts';
import { definitionOf, type GroupVersion } from './rules.ts';
import { onlyKnown } from './withheld.ts';

/** The subresources whose body is not the resource itself. */
const SUBRESOURCE_KINDS: ReadonlyMap<string, GroupVersion & { kind: string }> = new Map(
  Object.entries({
    attach: '/PodAttachOptions',
    binding: '/Binding',
    eviction: 'policy/Eviction',
    exec: '/PodExecOptions',
    portforward: '/PodPortForwardOptions',
    scale: 'autoscaling/Scale',
    token: 'authentication.k8s.io/TokenRequest',
  }).map(([subresource, name]) => {
    const [group = '', kind = ''] = name.split('/');
    return [subresource, { group, version: 'v1', kind }];
  }),
);

export const NOT_CONVERTED = new MissingEvidence(
  'A policy or webhook asks for another API version than the request used, and that conversion is not modelled. List both versions in its rules.',
);

const apiVersionOf = ({ group, version }: GroupVersion) => (group ? `${group}/${version}` : version);

/** A request as a webhook or policy sees it: in the version that its rule names. Each part is read on demand. */
export class View {
  readonly request: Attributes;
  readonly cluster: Cluster;
  readonly form: GroupVersion;

  constructor(request: Attributes, cluster: Cluster, form: GroupVersion) {
    this.request = request;
    this.cluster = cluster;
    this.form = form;
  }

  object(): KubeObject | null {
    const { request } = this;
    if (request.operation === 'DELETE') return null;
    const object = request.object();
    if (!object.metadata?.resourceVersion || SUBRESOURCE_KINDS.has(request.subresource)) return this.#convert(object);
    // The log shows the object as stored, but admission saw it before storage gave it a new version.
    const { resourceVersion: stored, ...metadata } = object.metadata;
    if (request.operation === 'CREATE') return this.#convert({ ...object, metadata });
    const resourceVersion = ifKnown(() => request.oldObject())?.metadata?.resourceVersion ?? stored;
    return this.#convert({ ...object, metadata: { ...metadata, resourceVersion } });
  }

  oldObject(): KubeObject | null {
    const { operation } = this.request;
    return operation === 'UPDATE' || operation === 'DELETE' ? this.#convert(this.request.oldObject()) : null;
  }

  /** What the URL alone tells of an object whose body is not in the log. It settles rules on kinds and names. */
  outline(missing: MissingEvidence): KubeObject {
    const { request, form } = this;
    if (SUBRESOURCE_KINDS.has(request.subresource)) throw missing;
    const kind = this.#declaredKind();
    const namespace = isNamespace(request) ? undefined : request.namespace || undefined;
    const metadata = onlyKnown({ namespace, ...(request.name && { name: request.name }) }, missing);
    return onlyKnown({ apiVersion: apiVersionOf(form), ...(kind && { kind }), metadata }, missing);
  }

  /** An AdmissionRequest without its objects. Empty fields are left out, as the server leaves them out. */
  admissionRequest() {
    const { request, form } = this;
    const { group, version, resource, subresource, name, namespace, operation, user, dryRun } = request;
    return {
      uid: '',
      kind: this.#kind(form),
      resource: { group: form.group, version: form.version, resource },
      requestKind: this.#kind(request),
      requestResource: { group, version, resource },
      ...(subresource && { subResource: subresource, requestSubResource: subresource }),
      ...(name && { name }),
      ...(namespace && { namespace }),
      operation,
      userInfo: Object.fromEntries(Object.entries(user).filter(([, value]) => !isEmpty(value))),
      object: null,
      oldObject: null,
      dryRun,
      options: request.options(),
    };
  }

  /** Whether the fields are the same in both versions, so that a patch for one fits the other. */
  hasSameFields(): boolean {
    if (this.#isAsSent()) return true;
    const definition = definitionOf(this.request, this.cluster);
    return definition !== undefined && definition.spec?.conversion?.strategy !== 'Webhook';
  }

  #isAsSent(): boolean {
    const { form, request } = this;
    return (form.version === request.version && form.group === request.group) || request.subresource === 'scale';
  }

  #convert(object: KubeObject): KubeObject {
    if (this.#isAsSent()) return object;
    const apiVersion = apiVersionOf(this.form);
    if (this.hasSameFields()) return { ...object, apiVersion };
    const head = { apiVersion, kind: object.kind, metadata: object.metadata };
    if (this.form.group !== 'autoscaling') return onlyKnown(head, NOT_CONVERTED);
    const { scaleTargetRef, minReplicas, maxReplicas } = (object as HorizontalPodAutoscaler).spec ?? {};
    const spec = onlyKnown({ scaleTargetRef, minReplicas, maxReplicas }, NOT_CONVERTED);
    return onlyKnown({ ...head, spec }, NOT_CONVERTED);
  }

  #declaredKind(): string | undefined {
    const { request, cluster } = this;
    return BUILT_IN_RESOURCES.get(resourceId(request))?.kind ?? definitionOf(request, cluster)?.spec?.names?.kind;
  }

  #kind({ group, version }: GroupVersion) {
    const { request } = this;
    const special = SUBRESOURCE_KINDS.get(request.subresource);
    if (special) return special;
    const kind = this.#declaredKind() ?? (request.operation === 'DELETE' ? request.oldObject() : request.object()).kind;
    return { group, version, kind: request.subresource === 'proxy' ? `${kind}ProxyOptions` : kind };
  }
}
