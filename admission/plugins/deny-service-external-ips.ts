import type { Service } from 'kubernetes-types/core/v1.js';
import type { Plugin } from '../plugin.ts';
import { forbiddenFor, refuse } from './shared/refusals.ts';
import { leavesAlone, on } from './shared/requests.ts';

/** Refuses new external IPs on a Service. Those that it already has may stay. */
export const denyServiceExternalIPs: Plugin = {
  name: 'DenyServiceExternalIPs',
  onByDefault: false,
  reads: [],
  refusals: { validate: forbiddenFor(/Use of external IPs is denied by admission control$/) },
  create: () => ({
    handles: on('services', 'CREATE', 'UPDATE'),
    validate(request) {
      if (leavesAlone(request, 'spec.externalIPs')) return;
      const wanted = request.object<Service>().spec?.externalIPs;
      if (!wanted?.length) return;
      const held = request.operation === 'UPDATE' ? request.oldObject<Service>().spec?.externalIPs : undefined;
      if (wanted.every((address) => held?.includes(address))) return;
      return refuse(request, 'Use of external IPs is denied by admission control');
    },
  }),
};
