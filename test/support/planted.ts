import { formatTime, parseTime, SECOND } from '../../kube/time.ts';

const SECRET = 'planted-secret-value';
const base64 = (text) => Buffer.from(text).toString('base64');

/** What must be kept nowhere, in each spelling that the events below use. */
export const SECRETS = [SECRET, base64(SECRET), 'planted-bearer-token'];
/** What is kept for replay, but never shown. */
export const PRIVATE = ['planted-env-value', 'planted-argument'];

const secret = {
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'db', namespace: 'vault' },
  data: { password: base64(SECRET) },
};
const applied = (object) => ({
  ...object,
  metadata: {
    ...object.metadata,
    annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(object) },
  },
});
const container = {
  name: 'app',
  image: 'app:1',
  args: [`--key=${PRIVATE[1]}`],
  env: [{ name: 'PASSWORD', value: PRIVATE[0] }],
};
const pod = applied({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'app', namespace: 'vault' },
  spec: { containers: [container] },
});
const refusal = {
  kind: 'Status',
  status: 'Failure',
  reason: 'Forbidden',
  code: 403,
  message: `admission webhook "check.example.com" denied the request: ${SECRET} is weak`,
};
const token = { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenRequest', status: { token: SECRETS[2] } };
const review = { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenReview', spec: { token: SECRETS[2] } };
const typed = applied({ ...secret, data: undefined, stringData: { password: SECRET } });

const REQUESTS = [
  ['create', 'secrets', applied(secret), applied(secret)],
  ['update', 'secrets', typed, { ...typed, stringData: undefined, data: secret.data }],
  ['patch', 'secrets', { stringData: { password: SECRET } }, secret],
  ['patch', 'secrets', [{ op: 'replace', path: '/data/password', value: base64(SECRET) }], secret],
  ['update', 'secrets', secret, refusal],
  ['get', 'secrets', undefined, secret],
  ['list', 'secrets', undefined, { kind: 'SecretList', items: [secret] }],
  ['delete', 'secrets', undefined, secret],
  ['create', 'serviceaccounts/token', { ...token, status: {} }, token],
  ['create', 'tokenreviews', review, review],
  ['create', 'pods', pod, pod],
];

/** A log with a secret in every place where a real one has them. */
export const plantedLog = REQUESTS.map(([verb, path, requestObject, responseObject], n) => {
  const [resource, subresource] = path.split('/');
  const time = formatTime(parseTime('2026-03-02T10:00:00Z') + n * SECOND);
  const apiGroup = resource === 'tokenreviews' ? 'authentication.k8s.io' : undefined;
  const objectRef = {
    resource,
    namespace: apiGroup ? undefined : 'vault',
    name: resource === 'pods' ? 'app' : 'db',
    apiGroup,
    apiVersion: 'v1',
    subresource,
  };
  return JSON.stringify({
    ...{
      kind: 'Event',
      apiVersion: 'audit.k8s.io/v1',
      level: 'RequestResponse',
      auditID: `planted-${n}`,
      stage: 'ResponseComplete',
    },
    ...{ requestURI: `/api/v1/namespaces/vault/${resource}`, verb, user: { username: 'alice' }, objectRef },
    responseStatus:
      responseObject === refusal ? { metadata: {}, ...refusal } : { metadata: {}, code: verb === 'create' ? 201 : 200 },
    ...{ requestObject, responseObject, requestReceivedTimestamp: time, stageTimestamp: time },
  });
});

const policy = (name, resource, messageExpression) => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingAdmissionPolicy',
  metadata: { name },
  spec: {
    matchConstraints: {
      resourceRules: [
        { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE', 'UPDATE'], resources: [resource] },
      ],
    },
    validations: [{ expression: 'false', messageExpression }],
  },
});

/** A scenario whose policies quote all of it, and which brings a Secret of its own. */
export const quotingScenario = [
  policy('quote-secret', 'secrets', "'password ' + string(object.data.password)"),
  policy(
    'quote-env',
    'pods',
    "'env ' + string(object.spec.containers[0].env[0].value) + ' ' + string(object.spec.containers[0].args[0])",
  ),
  secret,
]
  .map((manifest) => JSON.stringify(manifest))
  .join('\n---\n');
