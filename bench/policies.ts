const all = (test: string) => `object.spec.containers.all(c, ${test})`;
const noVolume = (test: string) => `!has(object.spec.volumes) || !object.spec.volumes.exists(v, ${test})`;

/** Twenty rules of the kind that teams write for pods, as CEL by name. */
export const POLICIES: Readonly<Record<string, string>> = {
  'trusted-registry': all("c.image.startsWith('registry.example/')"),
  'no-latest-tag': all("c.image.contains(':') && !c.image.endsWith(':latest')"),
  'image-name': all("c.image.matches('^[a-z0-9./_-]+(:[A-Za-z0-9._-]+)?(@sha256:[a-f0-9]{64})?$')"),
  'app-label':
    "has(object.metadata.labels) && ['app', 'app.kubernetes.io/name'].exists(k, k in object.metadata.labels)",
  'no-host-network': '!has(object.spec.hostNetwork) || object.spec.hostNetwork == false',
  'no-host-pid-or-ipc': '!object.spec.?hostPID.orValue(false) && !object.spec.?hostIPC.orValue(false)',
  'no-host-path': noVolume('has(v.hostPath)'),
  'no-runtime-socket': noVolume("has(v.hostPath) && v.hostPath.path.endsWith('.sock')"),
  'no-host-ports': all('!has(c.ports) || c.ports.all(p, !has(p.hostPort))'),
  'no-ssh-port': all('!has(c.ports) || c.ports.all(p, p.containerPort != 22)'),
  'not-privileged': all(
    '!has(c.securityContext) || !has(c.securityContext.privileged) || !c.securityContext.privileged',
  ),
  'no-escalation': all('c.?securityContext.?allowPrivilegeEscalation.orValue(true) == false'),
  'no-admin-capabilities': all(
    "!c.?securityContext.?capabilities.?add.orValue([]).exists(a, a in ['SYS_ADMIN', 'NET_ADMIN'])",
  ),
  'non-root': `object.spec.?securityContext.?runAsNonRoot.orValue(false) || ${all('c.?securityContext.?runAsNonRoot.orValue(false)')}`,
  'requests-set': all("has(c.resources.requests) && 'cpu' in c.resources.requests && 'memory' in c.resources.requests"),
  'memory-ceiling': all("!quantity(c.resources.?limits.?memory.orValue('0')).isGreaterThan(quantity('4Gi'))"),
  'readiness-probe': `object.spec.restartPolicy != 'Always' || ${all('has(c.readinessProbe)')}`,
  'no-plain-passwords': all(
    "!has(c.env) || !c.env.exists(e, has(e.value) && e.name.lowerAscii().contains('password'))",
  ),
  'few-containers': 'size(object.spec.containers) + size(object.spec.?initContainers.orValue([])) <= 8',
  'no-blanket-toleration': '!has(object.spec.tolerations) || object.spec.tolerations.all(t, has(t.key))',
};

/** The rules as a scenario. They have no bindings, so each is bound to every namespace. */
export function policyScenario(): string {
  const resourceRules = [
    { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE', 'UPDATE'], resources: ['pods'] },
  ];
  const items = Object.entries(POLICIES).map(([name, expression]) => ({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingAdmissionPolicy',
    metadata: { name },
    spec: { matchConstraints: { resourceRules }, validations: [{ expression }] },
  }));
  return JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
}
