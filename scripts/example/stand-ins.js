import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { create, patch, remove } from '../../test/support/api-client.ts';
import { container, manifest } from './workloads.js';

const now = () => new Date().toISOString().replace('Z', '000Z');

/** Reports what a kubelet would, with no container behind it: pods run, Jobs finish, deleted pods go. */
export async function runKubelet(server, name, signal) {
  const user = `system:node:${name}`;
  const capacity = { cpu: '16', memory: '64Gi', pods: '110' };
  const status = { capacity, conditions: [{ type: 'Ready', status: 'True', lastHeartbeatTime: now() }] };
  const metadata = { name, namespace: 'kube-node-lease' };
  const lease = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata, spec: { holderIdentity: name } };
  await server.must(create(manifest('v1', 'Node', name, { status }), { user }));
  await server.must(create(lease, { user }));
  for (let tick = 0; !signal.aborted; tick++, await setTimeout(1000)) {
    if (tick % 10 === 0) await server.must(patch(lease, 'merge', { spec: { renewTime: now() } }, { user }));
    const { items } = await server.must({ path: `/api/v1/pods?fieldSelector=spec.nodeName%3D${name}`, user });
    for (const item of items) {
      const pod = { apiVersion: 'v1', kind: 'Pod', ...item };
      if (pod.metadata.deletionTimestamp) await server.request(remove(pod, { user, body: { gracePeriodSeconds: 0 } }));
      else if (pod.status.phase === 'Pending') {
        await server.request(patch(pod, 'strategic', { status: statusOf(pod) }, { user, subresource: 'status' }));
      }
    }
  }
}

function statusOf({ spec }) {
  const ready = spec.restartPolicy === 'Always';
  const state = ready ? { running: { startedAt: now() } } : { terminated: { exitCode: 0, finishedAt: now() } };
  return {
    phase: ready ? 'Running' : 'Succeeded',
    startTime: now(),
    conditions: [{ type: 'Ready', status: ready ? 'True' : 'False', lastTransitionTime: now() }],
    containerStatuses: spec.containers.map(({ name, image }) => ({
      name,
      image,
      imageID: '',
      ready,
      restartCount: 0,
      state,
    })),
  };
}

/** A service mesh's injector. It borrows the API server's certificate, which is valid for loopback. */
export async function startInjector({ folder }) {
  const [cert, key] = ['crt', 'key'].map((extension) => readFileSync(join(folder, `apiserver.${extension}`)));
  const securityContext = { allowPrivilegeEscalation: false, capabilities: { add: ['NET_ADMIN'], drop: ['ALL'] } };
  const operations = [
    { op: 'add', path: '/spec/initContainers', value: [container('mesh-init', { securityContext })] },
    { op: 'add', path: '/spec/containers/-', value: container('mesh-proxy') },
  ];
  const listener = createServer({ cert, key }, async (incoming, outgoing) => {
    const { apiVersion, kind, request } = await json(incoming);
    const response = {
      uid: request.uid,
      allowed: true,
      patchType: 'JSONPatch',
      patch: btoa(JSON.stringify(operations)),
    };
    outgoing.setHeader('Content-Type', 'application/json').end(JSON.stringify({ apiVersion, kind, response }));
  });
  await once(listener.listen(0, '127.0.0.1').unref(), 'listening');
  const webhook = {
    name: 'inject.mesh.example',
    clientConfig: { url: `https://127.0.0.1:${listener.address().port}`, caBundle: cert.toString('base64') },
    rules: [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] }],
    namespaceSelector: { matchLabels: { 'mesh.example/inject': 'enabled' } },
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
  };
  return manifest('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', 'mesh-injector', {
    webhooks: [webhook],
  });
}
