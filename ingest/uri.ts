/** An audit event's `objectRef`. */
export type ObjectRef = {
  apiGroup?: string;
  apiVersion?: string;
  namespace?: string;
  resource?: string;
  name?: string;
  subresource?: string;
};

/** The URL of a request, for the shapes that do not record it. */
export function uriOf(ref: ObjectRef, verb: string, dryRun: boolean): string {
  const isNamespace = ref.resource === 'namespaces' && !ref.apiGroup;
  const parts = [
    ref.apiGroup ? `apis/${ref.apiGroup}` : 'api',
    ref.apiVersion,
    ref.namespace && !isNamespace && `namespaces/${ref.namespace}`,
    ref.resource,
    (verb !== 'create' || ref.subresource) && ref.name,
    ref.subresource,
  ];
  return `/${parts.filter(Boolean).join('/')}${dryRun ? '?dryRun=All' : ''}`;
}

/** Reads `[namespaces/NAMESPACE/]RESOURCE[/NAME[/SUBRESOURCE]]`, as the server's RequestInfoFactory does. */
export function refOf(apiGroup: string, apiVersion: string, path: string[]): ObjectRef {
  const namespace = path[0] === 'namespaces' ? path[1] : undefined;
  const isWithin = namespace && path.length > 2 && path[2] !== 'status' && path[2] !== 'finalize';
  const [resource, name, subresource] = isWithin ? path.slice(2) : path;
  return { resource, namespace, name, apiGroup, apiVersion, subresource };
}

/** Undefined for a URL that names no resource, such as `/healthz`. */
export function refOfUri(uri: string): ObjectRef | undefined {
  const [, apiGroup = '', apiVersion, path] = /^\/(?:api|apis\/([^/?]+))\/([^/?]+)\/([^?]+)/.exec(uri) ?? [];
  return apiVersion && path ? refOf(apiGroup, apiVersion, path.split('/')) : undefined;
}
