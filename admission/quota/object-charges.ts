import type { PersistentVolumeClaim, Service } from 'kubernetes-types/core/v1.js';
import { parseQuantity, Quantity, UNIT } from '../../kube/quantity.ts';
import { storageClassOf } from '../plugins/shared/claims.ts';
import type { Meter } from './charge.ts';

export const SERVICES: Meter = {
  scopeNames: [],
  measures: (name) => name === 'services.nodeports' || name === 'services.loadbalancers',
  charge(object, amounts) {
    const { type, ports = [], allocateLoadBalancerNodePorts } = (object as Service).spec ?? {};
    const isBalancer = type === 'LoadBalancer';
    const nodePorts =
      isBalancer && allocateLoadBalancerNodePorts === false ? ports.filter(({ nodePort }) => nodePort) : ports;
    if (isBalancer) amounts.set('services.loadbalancers', Quantity.of(1));
    if (isBalancer || type === 'NodePort') amounts.set('services.nodeports', Quantity.of(nodePorts.length));
    return {};
  },
};

const BY_CLASS = '.storageclass.storage.k8s.io/';

export const CLAIMS: Meter = {
  scopeNames: ['VolumeAttributesClass'],
  measures: (name) => /(^|\.storageclass\.storage\.k8s\.io\/)(requests\.storage|persistentvolumeclaims)$/.test(name),
  charge(object, amounts) {
    const { spec, status } = object as PersistentVolumeClaim;
    const storageClass = storageClassOf(object as PersistentVolumeClaim);
    const asked = spec?.resources?.requests?.storage;
    if (asked !== undefined) {
      // A claim whose expansion is being undone still holds what was allocated.
      const [wanted, held] = [parseQuantity(asked), parseQuantity(status?.allocatedResources?.storage ?? 0)];
      const size = (held.compare(wanted) > 0 ? held : wanted).roundUp(UNIT);
      amounts.set('requests.storage', size);
      if (storageClass) amounts.set(`${storageClass}${BY_CLASS}requests.storage`, size);
    }
    if (storageClass) amounts.set(`${storageClass}${BY_CLASS}persistentvolumeclaims`, Quantity.of(1));
    const classes = [
      spec?.volumeAttributesClassName,
      status?.currentVolumeAttributesClassName,
      status?.modifyVolumeStatus?.targetVolumeAttributesClassName,
    ];
    const named = classes.filter((name): name is string => Boolean(name));
    return { ...(named.length > 0 && { VolumeAttributesClass: named }) };
  },
};

interface DeviceRequest {
  deviceClassName?: string;
  allocationMode?: string;
  count?: number;
  exactly?: DeviceRequest;
  firstAvailable?: DeviceRequest[];
}

const DEVICES = '.deviceclass.resource.k8s.io/devices';
/** "All" is charged as the most that one claim can be given. */
const MOST_DEVICES = 32;

export const DEVICE_CLAIMS: Meter = {
  scopeNames: [],
  measures: (name) => name.endsWith(DEVICES),
  charge(object, amounts) {
    for (const request of (object as { spec?: { devices?: { requests?: DeviceRequest[] } } }).spec?.devices?.requests ??
      []) {
      // Of alternatives only one is allocated, so each class is charged its largest.
      const most = new Map<string, number>();
      for (const { deviceClassName = '', allocationMode, count = 1 } of request.firstAvailable ?? [
        request.exactly ?? request,
      ]) {
        most.set(
          deviceClassName,
          Math.max(most.get(deviceClassName) ?? 0, allocationMode === 'All' ? MOST_DEVICES : count),
        );
      }
      for (const [name, count] of most)
        amounts.set(name + DEVICES, Quantity.of(count).add(amounts.get(name + DEVICES) ?? Quantity.ZERO));
    }
    return {};
  },
};
