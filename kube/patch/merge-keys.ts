/** How the items of a list are told apart. No keys: it is a set of plain values. */
export interface ListKeys {
  /** Server-side apply uses them all, a strategic merge patch only the first. */
  readonly keys: readonly string[];
  /** Set when a strategic merge patch replaces the list all the same. */
  readonly applyOnly?: boolean;
}

const BY_NAME = { keys: ['name'] };
const SET = { keys: [] };

const inContainers = (field: string, list: ListKeys): [string, ListKeys][] =>
  ['containers', 'initContainers', 'ephemeralContainers'].map((parent) => [`${parent}.${field}`, list]);

/** The lists of the built-in kinds that merge, as `parent.field`: two names are enough to tell them from the rest. */
const MERGED_LISTS: ReadonlyMap<string, ListKeys> = new Map<string, ListKeys>([
  ['.secrets', BY_NAME],
  ['.webhooks', BY_NAME],
  ['metadata.finalizers', SET],
  ['metadata.ownerReferences', { keys: ['uid'] }],
  ['resources.claims', { ...BY_NAME, applyOnly: true }],
  ['spec.containers', BY_NAME],
  ['spec.drivers', BY_NAME],
  ['spec.ephemeralContainers', BY_NAME],
  ['spec.hostAliases', { keys: ['ip'] }],
  ['spec.imagePullSecrets', BY_NAME],
  ['spec.initContainers', BY_NAME],
  ['spec.matchConditions', BY_NAME],
  ['spec.podCIDRs', SET],
  ['spec.ports', { keys: ['port', 'protocol'] }],
  ['spec.resourceClaims', BY_NAME],
  ['spec.schedulingGates', BY_NAME],
  ['spec.topologySpreadConstraints', { keys: ['topologyKey', 'whenUnsatisfiable'] }],
  ['spec.validationActions', { ...SET, applyOnly: true }],
  ['spec.variables', BY_NAME],
  ['spec.volumes', BY_NAME],
  ['status.addresses', { keys: ['type'] }],
  ['status.conditions', { keys: ['type'] }],
  ['status.hostIPs', { keys: ['ip'] }],
  ['status.podIPs', { keys: ['ip'] }],
  ['status.reservedFor', { keys: ['uid'] }],
  ['status.resourceClaimStatuses', BY_NAME],
  ['webhooks.matchConditions', BY_NAME],
  ...inContainers('env', BY_NAME),
  ...inContainers('ports', { keys: ['containerPort', 'protocol'] }),
  ...inContainers('volumeDevices', { keys: ['devicePath'] }),
  ...inContainers('volumeMounts', { keys: ['mountPath'] }),
]);

/** Undefined for a list that is replaced whole. `parent` is the field that holds `field`; empty at the top. */
export function listKeys(parent: string, field: string): ListKeys | undefined {
  return MERGED_LISTS.get(`${parent}.${field}`);
}

/** Whether server-side apply replaces the object in this field whole: selectors and references. */
export function isAtomicObject(field: string): boolean {
  return /^selector$|(?:node|label|namespace|object|pod)Selector$|^(?:\w+Key|field|resourceField|role|param)Ref$/.test(
    field,
  );
}
