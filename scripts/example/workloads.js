/** Manifests for the example cluster. Each starts from a pod that passes Restricted. */

const HARDENED = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
export const NON_ROOT = { runAsNonRoot: true, runAsUser: 10001 };
export const CONFINED = { ...NON_ROOT, seccompProfile: { type: 'RuntimeDefault' } };

export const image = (name, tag) => `registry.example/${name}:${tag}`;

export function container(name, fields = {}) {
  const resources = { requests: { cpu: '250m', memory: '256Mi' }, limits: { memory: '512Mi' } };
  return { name, image: image(name, '1.0'), resources, securityContext: HARDENED, ...fields };
}

const SERVING = {
  ports: [{ name: 'http', containerPort: 8080 }],
  env: [{ name: 'LOG_LEVEL', value: 'info' }],
  readinessProbe: { httpGet: { path: '/healthz', port: 'http' } },
};

const template = (name, spec, fields) => ({
  metadata: { labels: { app: name } },
  spec: { securityContext: CONFINED, containers: [container(name, fields)], ...spec },
});

export const manifest = (apiVersion, kind, name, fields) => ({ apiVersion, kind, metadata: { name }, ...fields });

export const namespace = (name, labels) => manifest('v1', 'Namespace', name, { metadata: { name, labels } });

/** A Deployment and its Service. `pod` and `main` override fields of the pod and of its container. */
export function app(name, { replicas = 2, pod, main } = {}) {
  const selector = { app: name };
  const spec = {
    replicas,
    selector: { matchLabels: selector },
    template: template(name, pod, { ...SERVING, ...main }),
  };
  return [
    manifest('apps/v1', 'Deployment', name, { spec }),
    manifest('v1', 'Service', name, { spec: { selector, ports: [{ port: 80, targetPort: 'http' }] } }),
  ];
}

/** Runs every minute and keeps no finished Job, so its pods are never there to be seen. */
export function cronJob(name, { pod, main }) {
  const jobTemplate = { spec: { template: template(name, { restartPolicy: 'Never', ...pod }, main) } };
  return manifest('batch/v1', 'CronJob', name, {
    spec: { schedule: '* * * * *', successfulJobsHistoryLimit: 0, jobTemplate },
  });
}

export const barePod = (name, pod, main) => manifest('v1', 'Pod', name, { spec: template(name, pod, main).spec });
