import { applyConfiguration } from '../../../kube/patch/index.ts';
import { pod } from '../support.ts';

const inPod = (securityContext) => ({ spec: { securityContext } });
const app = (fields) => ({ spec: { containers: [{ name: 'app', ...fields }] } });
const inApp = (securityContext) => app({ securityContext });
const annotated = (key, value) => ({ metadata: { annotations: { [key]: value } } });

/** Changes to a pod that passes Restricted. Each leaves it valid. */
export const FAULTS = {
  appArmorAnnotation: annotated('container.apparmor.security.beta.kubernetes.io/app', 'unconfined'),
  appArmorField: inPod({ appArmorProfile: { type: 'Unconfined' } }),
  chown: inApp({ capabilities: { add: ['CHOWN'] } }),
  engineType: inApp({ seLinuxOptions: { type: 'container_engine_t' } }),
  escalation: inApp({ allowPrivilegeEscalation: true }),
  hostPath: {
    spec: {
      volumes: [
        { name: 'node', hostPath: { path: '/' } },
        { name: 'share', nfs: { server: 'files', path: '/' } },
      ],
    },
  },
  hostPID: { spec: { hostPID: true, hostIPC: true } },
  hostPorts: app({
    ports: [
      { containerPort: 9, hostPort: 9 },
      { containerPort: 10, hostPort: 10 },
    ],
  }),
  hostProcess: { spec: { hostNetwork: true, securityContext: { windowsOptions: { hostProcess: true } } } },
  imageVolume: { spec: { volumes: [{ name: 'model', image: { reference: 'model:1' } }] } },
  lowWaterMark: inPod({ sysctls: [{ name: 'net.ipv4.tcp_notsent_lowat', value: '1' }] }),
  mayRunAsRoot: inPod({ runAsNonRoot: null }),
  netAdmin: inApp({ capabilities: { add: ['NET_ADMIN', 'CHOWN'], drop: null } }),
  noSeccomp: inPod({ seccompProfile: null }),
  privileged: inApp({ privileged: true, allowPrivilegeEscalation: null }),
  probeHost: app({ livenessProbe: { tcpSocket: { host: 'db.example', port: 1 } } }),
  procMount: inApp({ procMount: 'Unmasked' }),
  reservedPorts: inPod({ sysctls: [{ name: 'net.ipv4.ip_local_reserved_ports', value: '1' }] }),
  rootUser: inApp({ runAsUser: 0 }),
  seccompAnnotation: {
    ...annotated('container.seccomp.security.alpha.kubernetes.io/app', 'unconfined'),
  },
  seLinux: {
    spec: { ...inPod({ seLinuxOptions: { user: 'u' } }).spec, ...inApp({ seLinuxOptions: { type: 'spc_t' } }).spec },
  },
  unconfinedSeccomp: inApp({ seccompProfile: { type: 'Unconfined' } }),
  userNamespace: { spec: { hostUsers: false } },
  windows: { spec: { os: { name: 'windows' }, ...inPod({ seccompProfile: null }).spec, ...inApp(null).spec } },
};

export function podWith(...faults) {
  const securityContext = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
  const restricted = pod({
    securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
    containers: [{ name: 'app', image: 'app:1', securityContext }],
  });
  return faults.reduce((object, fault) => applyConfiguration(object, FAULTS[fault]), restricted);
}
