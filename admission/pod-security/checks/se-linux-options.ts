import type { Check, Inspect } from '../check.ts';
import { plural, quoted, setters, sortedSet } from '../wording.ts';

const TYPES = ['', 'container_t', 'container_init_t', 'container_kvm_t'];

const allowing =
  (allowed: readonly string[]): Inspect =>
  (pod) => {
    const found = setters(
      pod,
      (context) => context.seLinuxOptions,
      ({ type, user, role }) => Boolean(user || role) || !allowed.includes(type ?? ''),
    );
    if (!found) return undefined;
    const types = sortedSet(found.values.map(({ type }) => type ?? '').filter((type) => !allowed.includes(type)));
    const faults = [
      types.length > 0 && `${plural('type', types)} ${quoted(types)}`,
      found.values.some(({ user }) => user) && 'user may not be set',
      found.values.some(({ role }) => role) && 'role may not be set',
    ];
    return `${found.who} set forbidden securityContext.seLinuxOptions: ${faults.filter(Boolean).join('; ')}`;
  };

/** Only the level, and the types made for containers, keep SELinux confining them. */
export const seLinuxOptions: Check = {
  id: 'seLinuxOptions',
  level: 'baseline',
  reason: 'seLinuxOptions',
  revisions: [
    { since: 0, inspect: allowing(TYPES) },
    { since: 31, inspect: allowing([...TYPES, 'container_engine_t']) },
  ],
};
