import type { SecurityContext } from 'kubernetes-types/core/v1.js';
import type { ObjectMeta } from 'kubernetes-types/meta/v1.js';
import { APPARMOR_ANNOTATION } from '../../kube/create.ts';
import { type Container, containersOf, type PodSecurityContext, type PodSpec } from '../../kube/pod.ts';
import type { Risk } from './types.ts';

export interface Template {
  metadata?: ObjectMeta;
  spec: PodSpec;
}

/** One change to a pod template. */
export interface Edit {
  readonly risk: Risk;
  readonly text: string;
  /** The container that it is made in. Otherwise it is made in the pod. */
  readonly container?: string;
  apply(copy: Template): void;
}

/** Every edit that might help with one check. The check itself tells which are needed, so no allowed value is listed. */
type Editor = (template: Template) => Edit[];

type Context = SecurityContext & PodSecurityContext;

const RUNTIME_DEFAULT = { type: 'RuntimeDefault' };

function inContainer({ name }: Container, risk: Risk, text: string, change: (container: Container) => unknown): Edit {
  const apply = ({ spec }: Template) => {
    const container = containersOf(spec).find((it) => it.name === name);
    if (container) change(container);
  };
  return { risk, text, container: name, apply };
}

function contextOf(holder: { securityContext?: Context }): Context {
  holder.securityContext ??= {};
  return holder.securityContext;
}

/** An edit of the security context of a container, or with none, of the pod. */
const inContext = (at: Container | undefined, risk: Risk, text: string, change: (context: Context) => unknown): Edit =>
  at
    ? inContainer(at, risk, text, (container) => change(contextOf(container)))
    : { risk, text, apply: ({ spec }) => change(contextOf(spec)) };

const set = (at: Container | undefined, risk: Risk, text: string, values: Context): Edit =>
  inContext(at, risk, `set ${text}`, (context) => Object.assign(context, structuredClone(values)));

/** The pod and the containers whose security context has this field. */
const settersOf = ({ spec }: Template, field: keyof Context): (Container | undefined)[] =>
  [undefined, ...containersOf(spec)].filter(
    (at) => ((at ?? spec).securityContext as Context | undefined)?.[field] !== undefined,
  );

const unset = (field: keyof Context, risk: Risk): Editor => {
  return (template) =>
    settersOf(template, field).map((at) => inContext(at, risk, `remove ${field}`, (context) => delete context[field]));
};

const confined = (field: 'seccompProfile' | 'appArmorProfile', annotations: RegExp): Editor => {
  return (template) => [
    ...settersOf(template, field).map((at) =>
      set(at, 'risky', `${field}.type=RuntimeDefault`, { [field]: RUNTIME_DEFAULT }),
    ),
    ...Object.keys(template.metadata?.annotations ?? {})
      .filter((key) => annotations.test(key))
      .map(
        (key): Edit => ({
          risk: 'risky',
          text: `remove the annotation ${key}`,
          apply: ({ metadata }) => delete metadata?.annotations?.[key],
        }),
      ),
  ];
};

const seccomp = confined('seccompProfile', /seccomp\.security\.alpha\.kubernetes\.io\//);

const addedCapabilities: Editor = ({ spec }) =>
  containersOf(spec).flatMap((at) =>
    (at.securityContext?.capabilities?.add ?? []).map((name) =>
      // It is root on the node in all but name.
      inContext(
        at,
        /SYS_ADMIN|^ALL$/.test(name) ? 'manual' : 'risky',
        `remove ${name} from capabilities.add`,
        (context) => {
          const add = context.capabilities?.add?.filter((other) => other !== name);
          context.capabilities = { ...context.capabilities, add: add?.length ? add : undefined };
        },
      ),
    ),
  );

const volumes: Editor = ({ spec }) =>
  (spec.volumes ?? []).map(({ name, hostPath, ...source }, n) => ({
    risk: 'manual',
    text: `replace the ${hostPath ? `hostPath ${hostPath.path}` : Object.keys(source).join()} of volume "${name}" by a claim or, as here, an emptyDir`,
    apply: (copy) => copy.spec.volumes?.splice(n, 1, { name, emptyDir: {} }),
  }));

const inEach = (edit: (container: Container) => Edit): Editor => {
  return ({ spec }) => containersOf(spec).map(edit);
};

function dropPrivilege(container: Container): void {
  delete container.securityContext?.privileged;
  // The API allows this to privileged containers only.
  for (const mount of container.volumeMounts ?? [])
    if (mount.mountPropagation === 'Bidirectional') mount.mountPropagation = 'HostToContainer';
}

function dropProbeHosts({ livenessProbe, readinessProbe, startupProbe, lifecycle }: Container): void {
  for (const handler of [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop]) {
    delete handler?.httpGet?.host;
    delete handler?.tcpSocket?.host;
  }
}

function dropHostPorts({ ports = [] }: Container): void {
  for (const port of ports) delete port.hostPort;
}

/** By the id of the Pod Security check. Where the pod's setting can stand for its containers', it comes first. */
export const EDITORS: ReadonlyMap<string, Editor> = new Map<string, Editor>([
  ['appArmorProfile', confined('appArmorProfile', new RegExp(`^${APPARMOR_ANNOTATION}`))],
  ['capabilities_baseline', addedCapabilities],
  [
    'hostNamespaces',
    () =>
      (['hostNetwork', 'hostPID', 'hostIPC'] as const).map((field) => ({
        risk: 'manual',
        text: `remove ${field}`,
        apply: ({ spec }) => delete spec[field],
      })),
  ],
  ['hostPathVolumes', volumes],
  ['hostPorts', inEach((at) => inContainer(at, 'manual', 'remove hostPort, and use a Service', dropHostPorts))],
  [
    'hostProbesAndHostLifecycle',
    inEach((at) => inContainer(at, 'risky', 'remove host from probes and hooks', dropProbeHosts)),
  ],
  ['privileged', inEach((at) => inContainer(at, 'manual', 'remove privileged', dropPrivilege))],
  ['procMount', unset('procMount', 'risky')],
  ['seLinuxOptions', unset('seLinuxOptions', 'risky')],
  ['seccompProfile_baseline', seccomp],
  [
    'sysctls',
    ({ spec }) =>
      (spec.securityContext?.sysctls ?? []).map(({ name }) =>
        inContext(undefined, 'risky', `remove the sysctl ${name}`, (context) => {
          context.sysctls = context.sysctls?.filter((other) => other.name !== name);
        }),
      ),
  ],
  [
    'windowsHostProcess',
    (template) =>
      settersOf(template, 'windowsOptions').map((at) =>
        inContext(at, 'manual', 'remove windowsOptions.hostProcess', (it) => delete it.windowsOptions?.hostProcess),
      ),
  ],
  [
    'allowPrivilegeEscalation',
    inEach((at) => {
      const risk = at.securityContext?.allowPrivilegeEscalation ? 'risky' : 'safe';
      return set(at, risk, 'allowPrivilegeEscalation=false', { allowPrivilegeEscalation: false });
    }),
  ],
  [
    'capabilities_restricted',
    (template) => [
      ...addedCapabilities(template),
      ...containersOf(template.spec).map((at) =>
        inContext(at, 'risky', 'set capabilities.drop=[ALL]', (context) => {
          context.capabilities = { ...context.capabilities, drop: ['ALL'] };
        }),
      ),
    ],
  ],
  ['procMount_restricted', unset('procMount', 'risky')],
  ['restrictedVolumes', volumes],
  [
    'runAsNonRoot',
    (template) =>
      [undefined, ...settersOf(template, 'runAsNonRoot').filter(Boolean)].map((at) =>
        set(at, 'risky', 'runAsNonRoot=true', { runAsNonRoot: true }),
      ),
  ],
  ['runAsUser', unset('runAsUser', 'risky')],
  [
    'seccompProfile_restricted',
    (template) => [
      ...(template.spec.securityContext?.seccompProfile
        ? []
        : [set(undefined, 'safe', 'seccompProfile.type=RuntimeDefault', { seccompProfile: RUNTIME_DEFAULT })]),
      ...seccomp(template),
    ],
  ],
]);
