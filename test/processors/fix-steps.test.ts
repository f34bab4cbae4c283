import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHECKS } from '../../admission/pod-security/checks/index.ts';
import { evaluate } from '../../admission/pod-security/index.ts';
import { applyStrategicPatch } from '../../kube/patch/index.ts';
import { EDITORS } from '../../processors/fixes/edits.ts';
import { stepsFor } from '../../processors/fixes/steps.ts';

const HARDENED = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
const POD_CONTEXT = { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } };

function template({ context = {}, container = {}, podContext = {}, spec = {}, annotations = {} }) {
  const containers = [
    { name: 'fine', image: 'fine:1', securityContext: HARDENED },
    { name: 'app', image: 'app:1', securityContext: { ...HARDENED, ...context }, ...container },
  ];
  const securityContext = { ...POD_CONTEXT, ...podContext };
  return JSON.parse(JSON.stringify({ metadata: { annotations }, spec: { securityContext, containers, ...spec } }));
}

const failed = ({ metadata, spec }, level, minor) => evaluate(level, minor, metadata, spec).map(({ check }) => check);
const steps = (given, level = 'restricted', minor = 34) => stepsFor(given, failed(given, level, minor), level, minor);
const inPod = (securityContext) => ({ spec: { securityContext } });
const inApp = (fields) => ({ spec: { containers: [{ name: 'app', ...fields }] } });
const inContext = (securityContext) => inApp({ securityContext });

const APPARMOR = 'container.apparmor.security.beta.kubernetes.io/app';
const sysctl = (name) => ({ name, value: '1' });

const FAULTS = [
  [{ podContext: { seccompProfile: undefined } }, 'safe', inPod({ seccompProfile: { type: 'RuntimeDefault' } })],
  [{ context: { allowPrivilegeEscalation: undefined } }, 'safe', inContext({ allowPrivilegeEscalation: false })],
  [{ context: { allowPrivilegeEscalation: true } }, 'risky', inContext({ allowPrivilegeEscalation: false })],
  [
    { context: { seccompProfile: { type: 'Unconfined' } } },
    'risky',
    inContext({ seccompProfile: { type: 'RuntimeDefault' } }),
  ],
  [{ podContext: { runAsNonRoot: undefined } }, 'risky', inPod({ runAsNonRoot: true })],
  [{ context: { runAsNonRoot: false } }, 'risky', inContext({ runAsNonRoot: true })],
  [{ context: { runAsUser: 0 }, podContext: { runAsUser: 1000 } }, 'risky', inContext({ runAsUser: null })],
  [{ context: { capabilities: { drop: ['NET_RAW'] } } }, 'risky', inContext({ capabilities: { drop: ['ALL'] } })],
  [
    { context: { capabilities: { drop: ['ALL'], add: ['NET_BIND_SERVICE', 'NET_ADMIN'] } } },
    'risky',
    inContext({ capabilities: { add: ['NET_BIND_SERVICE'] } }),
  ],
  [
    { context: { capabilities: { drop: ['ALL'], add: ['SYS_ADMIN'] } } },
    'manual',
    inContext({ capabilities: { add: null } }),
  ],
  [{ context: { procMount: 'Unmasked' } }, 'risky', inContext({ procMount: null })],
  [{ podContext: { seLinuxOptions: { type: 'spc_t' } } }, 'risky', inPod({ seLinuxOptions: null })],
  [
    { context: { appArmorProfile: { type: 'Unconfined' } } },
    'risky',
    inContext({ appArmorProfile: { type: 'RuntimeDefault' } }),
  ],
  [
    { annotations: { [APPARMOR]: 'unconfined', other: 'kept' } },
    'risky',
    { metadata: { annotations: { [APPARMOR]: null } } },
  ],
  [
    { podContext: { sysctls: [sysctl('net.ipv4.tcp_syncookies'), sysctl('kernel.msgmax')] } },
    'risky',
    inPod({ sysctls: [sysctl('net.ipv4.tcp_syncookies')] }),
  ],
  [
    { container: { livenessProbe: { tcpSocket: { host: 'db', port: 1 } } } },
    'risky',
    inApp({ livenessProbe: { tcpSocket: { host: null } } }),
  ],
  [{ spec: { hostPID: true, hostIPC: false } }, 'manual', { spec: { hostPID: null } }],
  [
    { container: { ports: [{ containerPort: 80, protocol: 'TCP', hostPort: 80 }, { containerPort: 81 }] } },
    'manual',
    inApp({ ports: [{ containerPort: 80, protocol: 'TCP', hostPort: null }] }),
  ],
  [
    { container: { ports: ['TCP', 'UDP'].map((protocol) => ({ containerPort: 53, protocol, hostPort: 53 })) } },
    'manual',
    inApp({ ports: [{ $patch: 'replace' }, ...['TCP', 'UDP'].map((protocol) => ({ containerPort: 53, protocol }))] }),
  ],
  [
    {
      spec: {
        volumes: [
          { name: 'kept', configMap: { name: 'c' } },
          { name: 'logs', hostPath: { path: '/var/log' } },
        ],
      },
    },
    'manual',
    { spec: { volumes: [{ name: 'logs', hostPath: null, emptyDir: {} }] } },
  ],
  [
    { podContext: { windowsOptions: { hostProcess: true } } },
    'manual',
    inPod({ windowsOptions: { hostProcess: null } }),
  ],
  [
    { context: { privileged: true, allowPrivilegeEscalation: undefined } },
    'manual',
    inContext({ privileged: null, allowPrivilegeEscalation: false }),
  ],
];

test('every check has its edits', () => expect([...EDITORS.keys()].sort()).toEqual(CHECKS.map(({ id }) => id).sort()));

test.each(FAULTS)('%j is a %s change of only what is at fault', (fault, risk, patch) => {
  expect(steps(template(fault))).toMatchObject([{ risk }]);
  expect(steps(template(fault))[0].patch).toEqual(patch);
});

test('safe changes are kept apart from risky ones, and Baseline asks for less', () => {
  const capabilities = { add: ['CHOWN', 'NET_ADMIN'] };
  const plain = { spec: { containers: ['a', 'b'].map((name) => ({ name, securityContext: { capabilities } })) } };
  expect(steps(plain).map(({ risk, changes }) => [risk, ...changes])).toEqual([
    ['safe', 'set allowPrivilegeEscalation=false in "a", "b"', 'set seccompProfile.type=RuntimeDefault'],
    [
      'risky',
      'remove CHOWN from capabilities.add in "a", "b"',
      'remove NET_ADMIN from capabilities.add in "a", "b"',
      'set capabilities.drop=[ALL] in "a", "b"',
      'set runAsNonRoot=true',
    ],
  ]);
  expect(steps(plain, 'baseline').flatMap(({ changes }) => changes)).toEqual([
    'remove NET_ADMIN from capabilities.add in "a", "b"',
  ]);
});

test('any mix of faults passes once its patches are applied', () => {
  const mixes = fc.subarray(FAULTS.map(([fault]) => fault));
  fc.assert(
    fc.property(
      mixes,
      fc.constantFrom('baseline', 'restricted'),
      fc.constantFrom(8, 22, 34, 37),
      (faults, level, minor) => {
        const merged = {};
        for (const [part, fields] of faults.flatMap(Object.entries)) merged[part] = { ...merged[part], ...fields };
        const given = template(merged);
        const patched = steps(given, level, minor).reduce(
          (earlier, { patch }) => applyStrategicPatch(earlier, patch),
          given,
        );
        expect(failed(patched, level, minor)).toEqual([]);
      },
    ),
    { seed: 3, numRuns: 300 },
  );
});
