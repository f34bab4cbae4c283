import type { Check, Revision } from '../check.ts';

/** The safe sysctls, by the version that added them. */
const SAFE = new Map([
  [
    0,
    [
      'kernel.shm_rmid_forced',
      'net.ipv4.ip_local_port_range',
      'net.ipv4.ip_unprivileged_port_start',
      'net.ipv4.ping_group_range',
      'net.ipv4.tcp_syncookies',
    ],
  ],
  [27, ['net.ipv4.ip_local_reserved_ports']],
  [
    29,
    [
      'net.ipv4.tcp_fin_timeout',
      'net.ipv4.tcp_keepalive_intvl',
      'net.ipv4.tcp_keepalive_probes',
      'net.ipv4.tcp_keepalive_time',
    ],
  ],
  [32, ['net.ipv4.tcp_rmem', 'net.ipv4.tcp_wmem']],
  [37, ['net.ipv4.tcp_notsent_lowat', 'net.ipv4.tcp_slow_start_after_idle']],
]);

function revision(since: number): Revision {
  const safe = new Set([...SAFE].flatMap(([added, names]) => (added <= since ? names : [])));
  return {
    since,
    inspect({ spec }) {
      const unsafe = spec.securityContext?.sysctls?.filter(({ name }) => !safe.has(name));
      return unsafe?.length ? unsafe.map(({ name }) => name).join(', ') : undefined;
    },
  };
}

/** Only sysctls that are confined to the pod may be set. */
export const sysctls: Check = {
  id: 'sysctls',
  level: 'baseline',
  reason: 'forbidden sysctls',
  revisions: [...SAFE.keys()].map(revision),
};
