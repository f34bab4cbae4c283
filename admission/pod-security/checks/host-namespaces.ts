import type { Check, Inspect } from '../check.ts';

const FIELDS = ['hostNetwork', 'hostPID', 'hostIPC'] as const;

const inspect: Inspect = ({ spec }) => {
  const shared = FIELDS.filter((field) => spec[field]);
  return shared.length > 0 ? shared.map((field) => `${field}=true`).join(', ') : undefined;
};

/** Sharing a namespace with the node exposes its network, processes or memory. */
export const hostNamespaces: Check = {
  id: 'hostNamespaces',
  level: 'baseline',
  reason: 'host namespaces',
  revisions: [{ since: 0, inspect }],
};
